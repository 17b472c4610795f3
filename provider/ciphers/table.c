/* Binds each row of table.def to the shared calls: OpenSSL does not say which one it means. */
#include "provider/ciphers/cipher.h"

// clang-format off
#define ROW(id, name, aliases, mode, primitive, key_length, iv_length)                             \
    static const struct cipher_algorithm id = {name, &(mode), &(primitive), key_length, iv_length}; \
    static void *id##_new(void *provider) { return cipher_new(provider, &(id)); }                  \
    static int id##_constants(OSSL_PARAM p[]) { return cipher_get_constants(&(id), p); }           \
    static const OSSL_PARAM *id##_gettable(UNUSED void *c, UNUSED void *p) { return cipher_gettable(&(id)); } \
    static const OSSL_PARAM *id##_settable(UNUSED void *c, UNUSED void *p) { return cipher_settable(&(id)); } \
    static const OSSL_DISPATCH id##_functions[] = {                                                \
        DISPATCH(CIPHER_NEWCTX, id##_new),                                                         \
        DISPATCH(CIPHER_GET_PARAMS, id##_constants),                                               \
        DISPATCH(CIPHER_GETTABLE_CTX_PARAMS, id##_gettable),                                       \
        DISPATCH(CIPHER_SETTABLE_CTX_PARAMS, id##_settable),                                       \
        DISPATCH(CIPHER_FREECTX, cipher_free),                                                     \
        DISPATCH(CIPHER_DUPCTX, cipher_dup),                                                       \
        DISPATCH(CIPHER_ENCRYPT_INIT, cipher_encrypt_init),                                        \
        DISPATCH(CIPHER_DECRYPT_INIT, cipher_decrypt_init),                                        \
        DISPATCH(CIPHER_UPDATE, cipher_update),                                                    \
        DISPATCH(CIPHER_FINAL, cipher_final),                                                      \
        DISPATCH(CIPHER_CIPHER, cipher_one_shot),                                                  \
        DISPATCH(CIPHER_GET_CTX_PARAMS, cipher_get_params),                                        \
        DISPATCH(CIPHER_SET_CTX_PARAMS, cipher_set_params),                                        \
        DISPATCH(CIPHER_GETTABLE_PARAMS, cipher_gettable_constants),                               \
        DISPATCH_SKEY(CIPHER_ENCRYPT_SKEY_INIT, cipher_encrypt_skey_init)                          \
        DISPATCH_SKEY(CIPHER_DECRYPT_SKEY_INIT, cipher_decrypt_skey_init)                          \
        END_OF_DISPATCH,                                                                           \
    };
// clang-format on
#include "provider/ciphers/table.def"
#undef ROW

const OSSL_ALGORITHM cipher_algorithms[] = {
#define ROW(id, name, aliases, ...) {name aliases, SEINE_PROPERTIES, id##_functions, NULL},
#include "provider/ciphers/table.def"
#undef ROW
    {0},
};
