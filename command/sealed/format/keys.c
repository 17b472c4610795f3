#include "command/sealed/format/keys.h"

#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>

enum {
    SCRYPT_R = 8,
    SCRYPT_P = 1,
};

uint64_t keys_memory(unsigned cost)
{
    return (uint64_t)128 * SCRYPT_R << cost;
}

bool keys_stretch(OSSL_LIB_CTX *library, uint8_t stretched[STRETCHED_BYTES],
                  const struct header *header, const uint8_t *password, size_t length)
{
    return EVP_PBE_scrypt_ex((const char *)password, length, header->salt, sizeof header->salt,
                             (uint64_t)1 << header->cost, SCRYPT_R, SCRYPT_P,
                             2 * keys_memory(header->cost), stretched, STRETCHED_BYTES, library,
                             NULL);
}

bool keys_expand(OSSL_LIB_CTX *library, struct file_keys *keys, const struct header *header,
                 const uint8_t *secret, size_t length)
{
    const OSSL_PARAM params[] = {
        OSSL_PARAM_octet_string(OSSL_KDF_PARAM_KEY, (void *)secret, length),
        OSSL_PARAM_octet_string(OSSL_KDF_PARAM_INFO, (void *)header,
                                offsetof(struct header, check)),
        OSSL_PARAM_END,
    };
    EVP_KDF *kdf = EVP_KDF_fetch(library, "SKEIN-512-KDF", NULL);
    EVP_KDF_CTX *context = EVP_KDF_CTX_new(kdf);
    const bool is_done = context && EVP_KDF_derive(context, (uint8_t *)&keys->derived,
                                                   sizeof keys->derived, params) > 0;

    keys->cipher = header->cipher;
    EVP_KDF_CTX_free(context);
    EVP_KDF_free(kdf);
    return is_done;
}

bool keys_fit(const struct file_keys *keys, const struct header *header)
{
    return CRYPTO_memcmp(keys->derived.check, header->check, CHECK_BYTES) == 0;
}
