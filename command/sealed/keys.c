#include "command/sealed/keys.h"

#include <openssl/core_names.h>
#include <openssl/kdf.h>
#include <openssl/rand.h>

#include "command/common/library.h"
#include "command/common/report.h"

enum {
    SCRYPT_R = 8,
    SCRYPT_P = 1,
    SCRYPT_OUTPUT = 64,
};

static void expand(struct file_keys *keys, const struct header *header, uint8_t *secret,
                   size_t length)
{
    const OSSL_PARAM params[] = {
        OSSL_PARAM_octet_string(OSSL_KDF_PARAM_KEY, secret, length),
        OSSL_PARAM_octet_string(OSSL_KDF_PARAM_INFO, (void *)header,
                                offsetof(struct header, check)),
        OSSL_PARAM_END,
    };
    EVP_KDF *kdf = EVP_KDF_fetch(library(), "SKEIN-512-KDF", SEINE_ONLY);
    EVP_KDF_CTX *context = EVP_KDF_CTX_new(kdf);

    require(context &&
            EVP_KDF_derive(context, (uint8_t *)&keys->derived, sizeof keys->derived, params) > 0);
    EVP_KDF_CTX_free(context);
    EVP_KDF_free(kdf);
}

void derive_file_keys(struct file_keys *keys, const struct header *header,
                      const struct bytes *secret)
{
    const uint64_t n = (uint64_t)1 << header->cost, memory = 128 * SCRYPT_R * n;
    uint8_t stretched[SCRYPT_OUTPUT];

    keys->cipher = header->cipher;
    if (header->cost == KEY_FILE_COST) {
        expand(keys, header, secret->data, secret->length);
        return;
    }
    if (!EVP_PBE_scrypt_ex((const char *)secret->data, secret->length, header->salt,
                           sizeof header->salt, n, SCRYPT_R, SCRYPT_P, 2 * memory, stretched,
                           sizeof stretched, library(), NULL))
        fail(NULL, "scrypt failed; a cost of %u needs %u MiB of free memory", header->cost,
             (unsigned)(memory >> 20));
    expand(keys, header, stretched, sizeof stretched);
    OPENSSL_cleanse(stretched, sizeof stretched);
}

struct header new_file_keys(struct file_keys *keys, enum file_cipher cipher, unsigned cost,
                            struct bytes *secret)
{
    struct header header = header_new(cipher, cost);

    require(RAND_bytes_ex(library(), header.salt, sizeof header.salt, 0) > 0);
    derive_file_keys(keys, &header, secret);
    bytes_free(secret);
    memcpy(header.check, keys->derived.check, sizeof header.check);
    return header;
}
