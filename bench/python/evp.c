/* One message through EVP, as a C program would send it. race.py times this through ctypes. */
#include <openssl/evp.h>
#include <openssl/provider.h>
#include <seine.h>
#include <stdbool.h>

enum {
    TAG_BYTES = 16,
    LONGEST_DIGEST = 128,
};

struct job {
    EVP_CIPHER_CTX *cipher;
    EVP_MAC_CTX *mac;
    bool has_tag, encrypting;
};

/* A Skein is its MAC with no key. NULL for a failure. */
struct job *job_new(const char *name, const uint8_t *key, size_t key_length, bool encrypting);
/* A tag follows the text. `out` needs room for 128 bytes more than `length`. */
bool job_run(const struct job *job, const uint8_t *iv, uint8_t *out, uint8_t *in, int length);

static OSSL_LIB_CTX *library(void)
{
    static OSSL_LIB_CTX *context;

    if (!context) {
        context = OSSL_LIB_CTX_new();
        OSSL_PROVIDER_add_builtin(context, "seine", seine_provider_init);
        OSSL_PROVIDER_load(context, "seine");
    }
    return context;
}

struct job *job_new(const char *name, const uint8_t *key, size_t key_length, bool encrypting)
{
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(library(), name, NULL);
    EVP_MAC *mac = EVP_MAC_fetch(library(), name, NULL);
    struct job job = {.encrypting = encrypting};
    bool ok = false;

    if (cipher) {
        job.cipher = EVP_CIPHER_CTX_new();
        job.has_tag = (EVP_CIPHER_get_flags(cipher) & EVP_CIPH_FLAG_AEAD_CIPHER) != 0;
        ok = job.cipher && EVP_CipherInit_ex2(job.cipher, cipher, key, NULL, encrypting, NULL);
    } else if (mac) {
        job.mac = EVP_MAC_CTX_new(mac);
        ok = job.mac && EVP_MAC_init(job.mac, key, key_length, NULL);
    }
    EVP_CIPHER_free(cipher);
    EVP_MAC_free(mac);
    return ok ? OPENSSL_memdup(&job, sizeof job) : NULL;
}

bool job_run(const struct job *job, const uint8_t *iv, uint8_t *out, uint8_t *in, int length)
{
    const bool checks_tag = job->has_tag && !job->encrypting;
    const int text = checks_tag ? length - TAG_BYTES : length;
    size_t size;
    int written, rest;

    if (job->mac)
        return EVP_MAC_init(job->mac, NULL, 0, NULL) &&
               EVP_MAC_update(job->mac, in, (size_t)length) &&
               EVP_MAC_final(job->mac, out, &size, LONGEST_DIGEST);
    return EVP_CipherInit_ex2(job->cipher, NULL, NULL, iv, -1, NULL) &&
           (!checks_tag ||
            EVP_CIPHER_CTX_ctrl(job->cipher, EVP_CTRL_AEAD_SET_TAG, TAG_BYTES, in + text) > 0) &&
           EVP_CipherUpdate(job->cipher, out, &written, in, text) &&
           EVP_CipherFinal_ex(job->cipher, out + written, &rest) &&
           (!job->has_tag || checks_tag ||
            EVP_CIPHER_CTX_ctrl(job->cipher, EVP_CTRL_AEAD_GET_TAG, TAG_BYTES, out + text) > 0);
}
