/* Registers the ciphers of table.def. */
#include "provider/ciphers/cipher.h"
#include "provider/ciphers/constants.h"
#include "provider/ciphers/parameters.h"

// clang-format off
#define TABLE "provider/ciphers/table.def"

/* Only the table names a mode or a primitive, so its rows declare them. */
#define ROW(id, name, aliases, its_mode, its_primitive, ...)                                       \
    extern const struct mode its_mode;                                                             \
    extern const struct primitive its_primitive;
#include TABLE
#undef ROW

#define FIELDS(mode, primitive, ...) &(mode), &(primitive), __VA_ARGS__
#define ROW_TYPE struct cipher_algorithm
#define ALGORITHMS cipher_algorithms
#define ADAPTERS(id)                                                                               \
    static void *id##_new(void *provider) { return cipher_new(provider, &(id)); }                  \
    static int id##_constants(OSSL_PARAM params[]) { return cipher_get_constants(&(id), params); } \
    static const OSSL_PARAM *id##_gettable(UNUSED void *context, void *provider)                   \
    { static struct param_lists lists; return cipher_gettable(provider, &(id), &lists); }          \
    static const OSSL_PARAM *id##_settable(UNUSED void *context, void *provider)                   \
    { static struct param_lists lists; return cipher_settable(provider, &(id), &lists); }
#define ENTRIES(id)                                                                                \
    DISPATCH_ENTRY(CIPHER_NEWCTX, cipher_newctx, id##_new),                                        \
    DISPATCH_ENTRY(CIPHER_GET_PARAMS, cipher_get_params, id##_constants),                          \
    DISPATCH_ENTRY(CIPHER_GETTABLE_CTX_PARAMS, cipher_gettable_ctx_params, id##_gettable),         \
    DISPATCH_ENTRY(CIPHER_SETTABLE_CTX_PARAMS, cipher_settable_ctx_params, id##_settable),         \
    DISPATCH_ENTRY(CIPHER_FREECTX, cipher_freectx, cipher_free),                                   \
    DISPATCH_ENTRY(CIPHER_DUPCTX, cipher_dupctx, cipher_dup),                                      \
    DISPATCH_ENTRY(CIPHER_ENCRYPT_INIT, cipher_encrypt_init, cipher_encrypt_init),                 \
    DISPATCH_ENTRY(CIPHER_DECRYPT_INIT, cipher_decrypt_init, cipher_decrypt_init),                 \
    DISPATCH_ENTRY(CIPHER_UPDATE, cipher_update, cipher_update),                                   \
    DISPATCH_ENTRY(CIPHER_FINAL, cipher_final, cipher_final),                                      \
    DISPATCH_ENTRY(CIPHER_CIPHER, cipher_cipher, cipher_one_shot),                                 \
    DISPATCH_ENTRY(CIPHER_GET_CTX_PARAMS, cipher_get_ctx_params, cipher_get_params),               \
    DISPATCH_ENTRY(CIPHER_SET_CTX_PARAMS, cipher_set_ctx_params, cipher_set_params),               \
    DISPATCH_ENTRY(CIPHER_GETTABLE_PARAMS, cipher_gettable_params, cipher_gettable_constants),     \
    DISPATCH_ENTRY(CIPHER_ENCRYPT_SKEY_INIT, cipher_encrypt_skey_init, cipher_encrypt_skey_init),  \
    DISPATCH_ENTRY(CIPHER_DECRYPT_SKEY_INIT, cipher_decrypt_skey_init, cipher_decrypt_skey_init),
// clang-format on
#include "provider/register.h"
