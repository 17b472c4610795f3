/* Scripts for the MACs. */
#include "tests/support/macs.h"
#include "tests/robustness/fuzz/script.h"

static const char *const names[] = {"key",         "size",        "tweak",   "tree-leaf",
                                    "tree-fanout", "tree-height", "threads", "custom",
                                    "nonce",       "public-key",  "key-id",  "final-bits",
                                    "block-size",  "outlen",      "label",   NULL};

static void init(struct script *script, EVP_MAC_CTX *context)
{
    const unsigned choice = choose(script, 4);
    const size_t length =
        choice < 2 ? mac_key_length(script->algorithm) : choose_length(script, MAX_TEXT);
    const uint8_t *key = choice < 3 ? choose_bytes(script, length) : NULL;
    record_status(script, "init", EVP_MAC_init(context, key, length, choose_params(script, names)));
}

static void update(struct script *script, EVP_MAC_CTX *context, size_t most)
{
    const size_t length = choose_length(script, most);
    record_status(script, "update", EVP_MAC_update(context, choose_bytes(script, length), length));
}

static void finish(struct script *script, EVP_MAC_CTX *context)
{
    const size_t room = choose(script, 4) == 3
                            ? choose_length(script, MAX_TEXT)
                            : min_size(EVP_MAC_CTX_get_mac_size(context), MAX_TEXT);
    uint8_t *out = blank_buffer(script, room);
    size_t written = 0;
    if (record_status(script, "final", EVP_MAC_final(context, out, &written, room)))
        record(script, out, written);
}

void play_mac(struct script *script)
{
    EVP_MAC *mac = EVP_MAC_fetch(script->library, script->algorithm, NULL);
    EVP_MAC_CTX *context = EVP_MAC_CTX_new(mac);

    while (next_step(script)) {
        const unsigned call = choose(script, 12);
        if (call < 2) {
            init(script, context);
        } else if (call == 2) {
            record_status(script, "set",
                          EVP_MAC_CTX_set_params(context, choose_params(script, names)));
        } else if (call == 3) {
            record_status(script, "set shape",
                          EVP_MAC_CTX_set_params(context, choose_tree(script)));
        } else if (call < 8) {
            update(script, context, call == 7 ? MAX_TREE_TEXT : MAX_TEXT);
        } else if (call < 10) {
            finish(script, context);
        } else if (call == 10) {
            OSSL_PARAM *queries = choose_queries(script, names);
            if (record_status(script, "get", EVP_MAC_CTX_get_params(context, queries)))
                record_answers(script, queries);
        } else {
            EVP_MAC_CTX *copy = EVP_MAC_CTX_dup(context);
            require(script, copy, "a context can be copied");
            EVP_MAC_CTX_free(context);
            context = copy;
        }
    }
    EVP_MAC_CTX_free(context);
    EVP_MAC_free(mac);
}
