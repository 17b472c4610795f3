/*
 * The calls that OpenSSL has gained since 3.0, for headers that lack them. A host ignores the
 * numbers that it does not know, so one build offers each host all that it can use.
 */
#pragma once

#include <openssl/core_dispatch.h>
#include <openssl/core_names.h>
#include <openssl/opensslv.h>

#if !OPENSSL_VERSION_PREREQ(3, 3)
#define OSSL_FUNC_DIGEST_SQUEEZE 14
typedef int OSSL_FUNC_digest_squeeze_fn(void *context, unsigned char *out, size_t *written,
                                        size_t length);
#endif

#if !OPENSSL_VERSION_PREREQ(3, 5)
#define OSSL_FUNC_DIGEST_COPYCTX 15
typedef void OSSL_FUNC_digest_copyctx_fn(void *to, void *from);

#define OSSL_FUNC_CIPHER_ENCRYPT_SKEY_INIT 19
#define OSSL_FUNC_CIPHER_DECRYPT_SKEY_INIT 20
#define OSSL_FUNC_MAC_INIT_SKEY 13
typedef int OSSL_FUNC_cipher_encrypt_skey_init_fn(void *context, void *key, const unsigned char *iv,
                                                  size_t iv_length, const OSSL_PARAM params[]);
typedef OSSL_FUNC_cipher_encrypt_skey_init_fn OSSL_FUNC_cipher_decrypt_skey_init_fn;
typedef int OSSL_FUNC_mac_init_skey_fn(void *context, void *key, const OSSL_PARAM params[]);

#define OSSL_OP_SKEYMGMT 15
#define OSSL_SKEYMGMT_SELECT_SECRET_KEY 0x02
#define OSSL_SKEY_PARAM_RAW_BYTES "raw-bytes"
#define OSSL_FUNC_SKEYMGMT_FREE 1
#define OSSL_FUNC_SKEYMGMT_IMPORT 2
#define OSSL_FUNC_SKEYMGMT_EXPORT 3
#define OSSL_FUNC_SKEYMGMT_IMP_SETTABLE_PARAMS 6
typedef void OSSL_FUNC_skeymgmt_free_fn(void *key);
typedef void *OSSL_FUNC_skeymgmt_import_fn(void *provider, int selection,
                                           const OSSL_PARAM params[]);
typedef int OSSL_FUNC_skeymgmt_export_fn(void *key, int selection, OSSL_CALLBACK *callback,
                                         void *argument);
typedef const OSSL_PARAM *OSSL_FUNC_skeymgmt_imp_settable_params_fn(void *provider);
#endif

#if !OPENSSL_VERSION_PREREQ(4, 0)
#define OSSL_FUNC_DIGEST_SERIALIZE 16
#define OSSL_FUNC_DIGEST_DESERIALIZE 17
typedef int OSSL_FUNC_digest_serialize_fn(void *context, unsigned char *out, size_t *length);
typedef int OSSL_FUNC_digest_deserialize_fn(void *context, const unsigned char *in, size_t length);
#endif
