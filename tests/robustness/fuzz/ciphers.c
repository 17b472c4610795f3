/* Scripts for the ciphers. */
#include <ctype.h>
#include <openssl/err.h>

#include "tests/robustness/fuzz/script.h"

enum {
    /* Every longer key is refused, and a longer IV is not passed. */
    MAX_KEYING = 256,
    MAX_TAG = 130,
};

static const char *const names[] = {
    "keylen",   "ivlen",  "tag",    "padding",      "num",         "tweak",    "family-key",
    "cts_mode", "offset", "any-iv", "updated-iv",   "iv",          "tlsivgen", "custom",
    "taglen",   "tlsaad", "nonce",  "alg_id_param", "tls-version", "other",    NULL};

/* What was last written, so that a script can decrypt it with success. */
struct earlier {
    uint8_t text[MAX_TEXT + 2 * EVP_MAX_BLOCK_LENGTH], tag[MAX_TAG];
    size_t text_length, tag_length;
};

/* The length that an init call will read, which its own parameters may change. */
static size_t keying_length(int current, const OSSL_PARAM *params, const char *name)
{
    size_t length = (size_t)current, asked;
    for (const OSSL_PARAM *p = params; p && p->key; p++)
        if (strcmp(p->key, name) == 0 && p->data && OSSL_PARAM_get_size_t(p, &asked) &&
            asked > length)
            length = asked;
    ERR_clear_error();
    return length;
}

static void init(struct script *script, EVP_CIPHER_CTX *context)
{
    const unsigned omitted = choose(script, 8);
    const int encrypting = (int)choose(script, 3) - 1;
    const OSSL_PARAM *params = omitted & 4 ? choose_params(script, names) : NULL;
    const size_t key_length =
        keying_length(EVP_CIPHER_CTX_get_key_length(context), params, "keylen");
    const size_t iv_length = keying_length(EVP_CIPHER_CTX_get_iv_length(context), params, "ivlen");
    const uint8_t *key =
        omitted & 1 || key_length > MAX_KEYING ? NULL : choose_bytes(script, key_length);
    const uint8_t *iv =
        omitted & 2 || iv_length > MAX_KEYING ? NULL : choose_bytes(script, iv_length);

    record_status(script, "init", EVP_CipherInit_ex2(context, NULL, key, iv, encrypting, params));
}

/* The room that OpenSSL's manual asks for beyond the input's length. */
static size_t slack(const EVP_CIPHER_CTX *context)
{
    const int block = EVP_CIPHER_CTX_get_block_size(context);
    return block > 1 ? (size_t)block : 0;
}

static void keep_text(const struct script *script, struct earlier *earlier, const uint8_t *out,
                      size_t length)
{
    record(script, out, length);
    if (length <= sizeof earlier->text - earlier->text_length) {
        memcpy(earlier->text + earlier->text_length, out, length);
        earlier->text_length += length;
    }
}

enum layout {
    SEPARATE,
    IN_PLACE,
    NO_OUTPUT,
    NO_BUFFERS,
    NO_INPUT,
    OUTPUT_AHEAD,
    OUTPUT_BEHIND,
};

static void update(struct script *script, EVP_CIPHER_CTX *context, struct earlier *earlier,
                   bool one_shot)
{
    static const enum layout odds[] = {SEPARATE,   SEPARATE, SEPARATE,     IN_PLACE,
                                       IN_PLACE,   IN_PLACE, NO_OUTPUT,    NO_OUTPUT,
                                       NO_BUFFERS, NO_INPUT, OUTPUT_AHEAD, OUTPUT_BEHIND};
    const enum layout layout = odds[choose(script, COUNT_OF(odds))];
    const bool echoes = choose(script, 4) == 3;
    const size_t length = echoes ? earlier->text_length : choose_length(script, MAX_TEXT);
    const size_t room = length + slack(context);
    const size_t shift = layout >= OUTPUT_AHEAD ? 1 + choose(script, 32) : 0;
    uint8_t *in = choose_bytes(script, layout == IN_PLACE || shift ? room + shift : length);
    uint8_t *out = layout == SEPARATE || layout == NO_INPUT      ? blank_buffer(script, room)
                   : layout == NO_OUTPUT || layout == NO_BUFFERS ? NULL
                                                                 : in;
    int written = 0;

    if (layout == OUTPUT_AHEAD)
        out += shift;
    else
        in += shift;
    if (echoes)
        memcpy(in, earlier->text, length);
    if (layout == NO_BUFFERS || layout == NO_INPUT)
        in = NULL;

    if (one_shot) {
        written = EVP_Cipher(context, out, in, (unsigned)length);
        /* Older versions return 0 for a failure, as well as for no output. */
        if (!record_status(script, "cipher", written > 0 || (written == 0 && !ERR_peek_error())))
            return;
    } else if (!record_status(script, "update",
                              EVP_CipherUpdate(context, out, &written, in, (int)length))) {
        return;
    }
    record(script, &written, sizeof written);
    if (out) {
        /* EVP_Cipher() reports some empty outputs as 1. */
        require(script, (size_t)written <= room + one_shot, "the output fits");
        keep_text(script, earlier, out, min_size((size_t)written, room));
    }
}

static void finish(struct script *script, EVP_CIPHER_CTX *context, struct earlier *earlier)
{
    uint8_t *out = blank_buffer(script, slack(context));
    int written = 0;
    if (record_status(script, "final", EVP_CipherFinal_ex(context, out, &written)))
        keep_text(script, earlier, out, (size_t)written);
}

static void get_tag(struct script *script, EVP_CIPHER_CTX *context, struct earlier *earlier)
{
    const size_t length = choose(script, 2) ? choose(script, MAX_TAG)
                                            : (size_t)EVP_CIPHER_CTX_get_tag_length(context);
    uint8_t *tag = blank_buffer(script, length);
    OSSL_PARAM query[] = {OSSL_PARAM_octet_string("tag", tag, length), OSSL_PARAM_END};

    if (record_status(script, "get tag", EVP_CIPHER_CTX_get_params(context, query))) {
        record(script, tag, length);
        memcpy(earlier->tag, tag, length);
        earlier->tag_length = length;
    }
}

static void set_tag(struct script *script, EVP_CIPHER_CTX *context, const struct earlier *earlier)
{
    const size_t length = earlier->tag_length;
    uint8_t *tag = memcpy(blank_buffer(script, length), earlier->tag, length);
    const OSSL_PARAM params[] = {OSSL_PARAM_octet_string("tag", tag, length), OSSL_PARAM_END};
    record_status(script, "set tag", EVP_CIPHER_CTX_set_params(context, params));
}

static void query(struct script *script, EVP_CIPHER_CTX *context)
{
    OSSL_PARAM *queries = choose_queries(script, names);
    if (record_status(script, "get", EVP_CIPHER_CTX_get_params(context, queries)))
        record_answers(script, queries);
}

static EVP_CIPHER_CTX *move(const struct script *script, EVP_CIPHER_CTX *context)
{
    EVP_CIPHER_CTX *copy = EVP_CIPHER_CTX_new();
    require(script, EVP_CIPHER_CTX_copy(copy, context), "a context can be copied");
    EVP_CIPHER_CTX_free(context);
    return copy;
}

/* Random parameters would seldom get a reader of Botan's keys as far as its text. */
static void give_der_iv(struct script *script, EVP_CIPHER_CTX *context)
{
    const size_t length = choose(script, 2) ? 64 : choose(script, 130);
    uint8_t *der = choose_bytes(script, 2 + length);
    const OSSL_PARAM params[] = {OSSL_PARAM_octet_string("alg_id_param", der, 2 + length),
                                 OSSL_PARAM_END};

    der[0] = 4;
    der[1] = (uint8_t)length;
    record_status(script, "set", EVP_CIPHER_CTX_set_params(context, params));
}

/* Without these, CCM and the key wraps would seldom get as far as encrypting. */
static void allow_ivs(const struct script *script, EVP_CIPHER_CTX *context)
{
    int length = EVP_CIPHER_CTX_get_iv_length(context), yes = 1;
    const OSSL_PARAM params[] = {OSSL_PARAM_int("ivlen", &length), OSSL_PARAM_int("any-iv", &yes),
                                 OSSL_PARAM_END};
    require(script, EVP_CIPHER_CTX_set_params(context, params), "a cipher takes its own ivlen");
}

void play_cipher(struct script *script)
{
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(script->library, script->algorithm, NULL);
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
    struct earlier earlier = {.tag_length = 16};
    const bool only_reads = isdigit((unsigned char)script->algorithm[0]);

    require(script, EVP_CipherInit_ex2(context, cipher, NULL, NULL, !only_reads, NULL),
            "a cipher starts");
    if (only_reads)
        give_der_iv(script, context);
    else
        allow_ivs(script, context);
    while (next_step(script)) {
        const unsigned call = choose(script, 16);
        if (call < 3)
            init(script, context);
        else if (call < 8)
            update(script, context, &earlier, call == 7);
        else if (call < 10)
            finish(script, context, &earlier);
        else if (call < 12)
            record_status(script, "set",
                          EVP_CIPHER_CTX_set_params(context, choose_params(script, names)));
        else if (call == 12)
            query(script, context);
        else if (call == 13)
            get_tag(script, context, &earlier);
        else if (call == 14)
            set_tag(script, context, &earlier);
        else
            context = move(script, context);
    }
    EVP_CIPHER_CTX_free(context);
    EVP_CIPHER_free(cipher);
}
