/* Registers the random generators of table.def. */
#include "provider/rands/skein_prng.h"

// clang-format off
#define TABLE "provider/rands/table.def"
#define ROW_TYPE struct drbg_algorithm
#define ALGORITHMS rand_algorithms
#define ADAPTERS(id)                                                                               \
    static void *id##_new(void *provider, void *parent, const OSSL_DISPATCH *parent_calls)         \
    { return drbg_new(provider, &(id), parent, parent_calls); }
#define ENTRIES(id)                                                                                \
    DISPATCH_ENTRY(RAND_NEWCTX, rand_newctx, id##_new),                                            \
    DISPATCH_ENTRY(RAND_FREECTX, rand_freectx, drbg_free),                                         \
    DISPATCH_ENTRY(RAND_INSTANTIATE, rand_instantiate, drbg_instantiate),                          \
    DISPATCH_ENTRY(RAND_UNINSTANTIATE, rand_uninstantiate, drbg_uninstantiate),                    \
    DISPATCH_ENTRY(RAND_GENERATE, rand_generate, drbg_generate),                                   \
    DISPATCH_ENTRY(RAND_RESEED, rand_reseed, drbg_reseed),                                         \
    DISPATCH_ENTRY(RAND_GET_SEED, rand_get_seed, drbg_get_seed),                                   \
    DISPATCH_ENTRY(RAND_CLEAR_SEED, rand_clear_seed, drbg_clear_seed),                             \
    DISPATCH_ENTRY(RAND_ENABLE_LOCKING, rand_enable_locking, drbg_enable_locking),                 \
    DISPATCH_ENTRY(RAND_LOCK, rand_lock, drbg_lock),                                               \
    DISPATCH_ENTRY(RAND_UNLOCK, rand_unlock, drbg_unlock),                                         \
    DISPATCH_ENTRY(RAND_VERIFY_ZEROIZATION, rand_verify_zeroization, drbg_verify_zeroization),     \
    DISPATCH_ENTRY(RAND_GET_CTX_PARAMS, rand_get_ctx_params, drbg_get_params),                     \
    DISPATCH_ENTRY(RAND_SET_CTX_PARAMS, rand_set_ctx_params, drbg_set_params),                     \
    DISPATCH_ENTRY(RAND_GETTABLE_CTX_PARAMS, rand_gettable_ctx_params, drbg_gettable),             \
    DISPATCH_ENTRY(RAND_SETTABLE_CTX_PARAMS, rand_settable_ctx_params, drbg_settable),
// clang-format on
#include "provider/register.h"
