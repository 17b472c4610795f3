/* Scripts for the KDFs. */
#include <openssl/kdf.h>

#include "tests/robustness/fuzz/script.h"

enum {
    /* Each may hash a long salt hundreds of times. */
    MAX_DERIVATIONS = 3
};

static const char *const names[] = {"key",    "pass",       "salt",    "iter",      "info",
                                    "custom", "public-key", "key-id",  "nonce",     "final-bits",
                                    "size",   "other",      "threads", "tree-leaf", NULL};

static void derive(struct script *script, EVP_KDF_CTX *context)
{
    const size_t length = choose_length(script, MAX_TEXT);
    uint8_t *out = choose(script, 16) == 15 ? NULL : blank_buffer(script, length);
    if (record_status(script, "derive",
                      EVP_KDF_derive(context, out, length, choose_params(script, names)))) {
        require(script, out, "deriving into nothing fails");
        record(script, out, length);
    }
}

void play_kdf(struct script *script)
{
    EVP_KDF *kdf = EVP_KDF_fetch(script->library, script->algorithm, NULL);
    EVP_KDF_CTX *context = EVP_KDF_CTX_new(kdf);
    size_t derivations = 0;

    while (next_step(script)) {
        const unsigned call = choose(script, 10);
        if (call < 4) {
            record_status(script, "set",
                          EVP_KDF_CTX_set_params(context, choose_params(script, names)));
        } else if (call == 4) {
            record_status(script, "set shape",
                          EVP_KDF_CTX_set_params(context, choose_tree(script)));
        } else if (call < 7) {
            if (derivations++ < MAX_DERIVATIONS)
                derive(script, context);
        } else if (call == 7) {
            OSSL_PARAM *queries = choose_queries(script, names);
            if (record_status(script, "get", EVP_KDF_CTX_get_params(context, queries)))
                record_answers(script, queries);
        } else if (call == 8) {
            EVP_KDF_CTX_reset(context);
        } else {
            EVP_KDF_CTX *copy = EVP_KDF_CTX_dup(context);
            require(script, copy, "a context can be copied");
            EVP_KDF_CTX_free(context);
            context = copy;
        }
    }
    EVP_KDF_CTX_free(context);
    EVP_KDF_free(kdf);
}
