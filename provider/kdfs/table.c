/* Registers the KDFs of table.def. */
#include "provider/kdfs/skein_kdf.h"

// clang-format off
#define TABLE "provider/kdfs/table.def"
#define ROW_TYPE struct kdf_algorithm
#define ALGORITHMS kdf_algorithms
#define ADAPTERS(id)                                                                               \
    static void *id##_new(void *provider) { return kdf_new(provider, &(id)); }                     \
    static const OSSL_PARAM *id##_settable(UNUSED void *context, UNUSED void *provider)            \
    { return kdf_settable(&(id)); }
#define ENTRIES(id)                                                                                \
    DISPATCH_ENTRY(KDF_NEWCTX, kdf_newctx, id##_new),                                              \
    DISPATCH_ENTRY(KDF_FREECTX, kdf_freectx, kdf_free),                                            \
    DISPATCH_ENTRY(KDF_DUPCTX, kdf_dupctx, kdf_dup),                                               \
    DISPATCH_ENTRY(KDF_RESET, kdf_reset, kdf_reset),                                               \
    DISPATCH_ENTRY(KDF_DERIVE, kdf_derive, kdf_derive),                                            \
    DISPATCH_ENTRY(KDF_GET_CTX_PARAMS, kdf_get_ctx_params, kdf_get_params),                        \
    DISPATCH_ENTRY(KDF_SET_CTX_PARAMS, kdf_set_ctx_params, kdf_set_params),                        \
    DISPATCH_ENTRY(KDF_GETTABLE_CTX_PARAMS, kdf_gettable_ctx_params, kdf_gettable),                \
    DISPATCH_ENTRY(KDF_SETTABLE_CTX_PARAMS, kdf_settable_ctx_params, id##_settable),
// clang-format on
#include "provider/register.h"
