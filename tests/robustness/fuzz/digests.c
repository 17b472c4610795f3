/* Scripts for the digests. */
#include "tests/robustness/fuzz/script.h"

static const char *const names[] = {
    "tree-leaf", "tree-fanout", "tree-height", "threads", "final-bits", "custom", "public-key",
    "key-id",    "nonce",       "xoflen",      "outlen",  "tweak",      "other",  NULL};

static void update(struct script *script, EVP_MD_CTX *context, size_t most)
{
    const size_t length = choose_length(script, most);
    record_status(script, "update",
                  EVP_DigestUpdate(context, choose_bytes(script, length), length));
}

static void finish(struct script *script, EVP_MD_CTX *context)
{
    size_t size = 0;
    OSSL_PARAM query[] = {OSSL_PARAM_size_t("size", &size), OSSL_PARAM_END};
    require(script, EVP_MD_CTX_get_params(context, query), "a digest knows its size");
    if (size > MAX_TEXT)
        return;
    uint8_t *out = blank_buffer(script, size);
    unsigned written = 0;
    if (record_status(script, "final", EVP_DigestFinal_ex(context, out, &written)))
        record(script, out, written);
}

static void read_output(struct script *script, EVP_MD_CTX *context)
{
    int (*read)(EVP_MD_CTX *, uint8_t *, size_t) = EVP_DigestFinalXOF;
    const size_t length = choose_length(script, MAX_TEXT);
    uint8_t *out = blank_buffer(script, length);

#ifdef OSSL_FUNC_DIGEST_SQUEEZE
    if (choose(script, 2))
        read = EVP_DigestSqueeze;
#endif
    if (record_status(script, "read", read(context, out, length)))
        record(script, out, length);
}

void play_digest(struct script *script)
{
    EVP_MD *digest = EVP_MD_fetch(script->library, script->algorithm, NULL);
    EVP_MD_CTX *context = EVP_MD_CTX_new(), *spare = EVP_MD_CTX_new();

    require(script, EVP_DigestInit_ex2(context, digest, NULL), "a digest starts");
    while (next_step(script)) {
        const unsigned call = choose(script, 12);
        if (call == 0) {
            record_status(script, "init",
                          EVP_DigestInit_ex2(context, NULL, choose_params(script, names)));
        } else if (call < 3) {
            record_status(script, "set",
                          EVP_MD_CTX_set_params(context, choose_params(script, names)));
        } else if (call == 3) {
            record_status(script, "set shape", EVP_MD_CTX_set_params(context, choose_tree(script)));
        } else if (call < 8) {
            update(script, context, call == 7 ? MAX_TREE_TEXT : MAX_TEXT);
        } else if (call < 10) {
            finish(script, context);
        } else if (call == 10) {
            read_output(script, context);
        } else {
            EVP_MD_CTX *copy = spare;
            require(script, EVP_MD_CTX_copy_ex(copy, context), "a context can be copied");
            spare = context;
            context = copy;
        }
    }
    EVP_MD_CTX_free(spare);
    EVP_MD_CTX_free(context);
    EVP_MD_free(digest);
}
