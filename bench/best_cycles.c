/*
 * Prints the fewest time-stamp cycles that each named algorithm took for one 16 KiB update, through
 * EVP. It calls no system, so that scripts/bench-windows can build it for two and compare them.
 */
#include <openssl/evp.h>
#include <openssl/provider.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <x86intrin.h>

enum {
    BYTES = 16 * 1024,
    TREE_BYTES = 640 * 1024, /* enough to give every lane a leaf */
    CYCLES_EACH = 25 * 1000 * 1000,
};

static _Alignas(64) unsigned char text[TREE_BYTES];

struct work {
    EVP_CIPHER_CTX *cipher;
    EVP_MD_CTX *digest;
    int length;
};

/* A name that begins with - is a cipher's decryption. */
static bool start(struct work *work, const char *name)
{
    const bool encrypting = name[0] != '-';
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(NULL, name + !encrypting, NULL);
    EVP_MD *digest = EVP_MD_fetch(NULL, name, NULL);
    bool ok;

    *work = (struct work){.length = strstr(name, "TREE") ? TREE_BYTES : BYTES};
    if (cipher) {
        work->cipher = EVP_CIPHER_CTX_new();
        ok = EVP_CipherInit_ex2(work->cipher, cipher, text, text, encrypting, NULL) &&
             EVP_CIPHER_CTX_set_padding(work->cipher, 0);
    } else {
        work->digest = EVP_MD_CTX_new();
        ok = digest && EVP_DigestInit_ex2(work->digest, digest, NULL);
    }
    EVP_CIPHER_free(cipher);
    EVP_MD_free(digest);
    return ok;
}

static bool update(const struct work *work)
{
    int written;
    return work->cipher ? EVP_CipherUpdate(work->cipher, text, &written, text, work->length)
                        : EVP_DigestUpdate(work->digest, text, (size_t)work->length);
}

static bool measure(const char *name)
{
    struct work work;
    uint64_t best = UINT64_MAX;
    bool ok = start(&work, name);

    for (uint64_t spent = 0; ok && spent < CYCLES_EACH;) {
        const uint64_t before = __rdtsc();
        ok = update(&work);
        const uint64_t cycles = __rdtsc() - before;
        best = cycles < best ? cycles : best;
        spent += cycles;
    }
    EVP_CIPHER_CTX_free(work.cipher);
    EVP_MD_CTX_free(work.digest);
    return ok && printf("%s %.0f\n", name, (double)best) > 0;
}

int main(int argc, char **argv)
{
    for (size_t i = 0; i < sizeof text; i++)
        text[i] = (unsigned char)(i * 2654435761U >> 13);
    OSSL_PROVIDER_load(NULL, "seine");
    for (int i = 1; i < argc; i++) {
        if (!measure(argv[i])) {
            (void)fprintf(stderr, "cannot measure %s\n", argv[i]);
            return 1;
        }
    }
    return 0;
}
