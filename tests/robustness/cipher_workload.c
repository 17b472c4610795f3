/* The workload for a cipher: encrypts a message, and decrypts it again. */
#include <ctype.h>

#include "tests/robustness/workload.h"

enum {
    LONG_NONCE = 300,
    LARGEST_BLOCK = 128,
    AAD_BYTES = 150,
    /* For modes that spend about a block on each byte. It is still more than a chunk of them. */
    MAX_SLOW_TEXT = 800,
    /* The first bytes of the result are the tag. */
    TAG_ROOM = 16,
};

struct pass {
    bool encrypting;
    const uint8_t *in;
    size_t length;
    uint8_t *out;
    size_t written;
};

static bool has(const struct workload *w, const char *part)
{
    return strstr(w->name, part) != NULL;
}

static bool is_aead(const struct workload *w)
{
    return EVP_CIPHER_get_flags(w->method) & EVP_CIPH_FLAG_AEAD_CIPHER;
}

static bool needs_whole_blocks(const struct workload *w)
{
    return (has(w, "THREEFISH") && (has(w, "ECB") || has(w, "CBC"))) || has(w, "LRW") ||
           (has(w, "WRAP") && !has(w, "PAD"));
}

static bool set_options(const struct workload *w, EVP_CIPHER_CTX *context)
{
    const char *option = has(w, "TWOFISH")     ? "family-key"
                         : has(w, "THREEFISH") ? "tweak"
                                               : "custom";
    const uint8_t *value = has(w, "TWOFISH") ? w->secret + LARGEST_BLOCK : fixed_bytes();

    if (has(w, "THREEFISH-1024") && !has(w, "1024-512") &&
        !EVP_CIPHER_CTX_set_key_length(context, 128))
        return false;
    if ((has(w, "CCM") && !EVP_CIPHER_CTX_set_params(context, PARAMS(NUMBER("ivlen", 7)))) ||
        (has(w, "WRAP") && !EVP_CIPHER_CTX_set_params(context, PARAMS(NUMBER("any-iv", 1)))))
        return false;
    if (!w->with_options)
        return true;
    if (has(w, "EAX") && !EVP_CIPHER_CTX_set_params(context, PARAMS(NUMBER("ivlen", LONG_NONCE))))
        return false;
    return has(w, "TWINE") ||
           EVP_CIPHER_CTX_set_params(context,
                                     PARAMS(OCTETS(option, value, has(w, "THREEFISH") ? 16 : 32)));
}

static bool move_tag(struct workload *w, EVP_CIPHER_CTX *context, int direction)
{
    const int length = has(w, "TWINE") ? 8 : has(w, "CCM") ? 12 : 16;
    return !is_aead(w) ||
           called(w, "tag", EVP_CIPHER_CTX_ctrl(context, direction, length, w->result) > 0);
}

static bool start(struct workload *w, EVP_CIPHER_CTX *context, const struct pass *pass)
{
    int written;
    return called(w, "init",
                  EVP_CipherInit_ex2(context, w->method, NULL, NULL, pass->encrypting, NULL)) &&
           called(w, "set", set_options(w, context)) &&
           called(w, "key",
                  EVP_CipherInit_ex2(context, NULL, w->secret, fixed_bytes(), -1, NULL)) &&
           (pass->encrypting || move_tag(w, context, EVP_CTRL_AEAD_SET_TAG)) &&
           (!has(w, "CCM") || EVP_CipherUpdate(context, NULL, &written, NULL, (int)pass->length)) &&
           (!is_aead(w) ||
            called(w, "update",
                   EVP_CipherUpdate(context, NULL, &written, fixed_bytes(), AAD_BYTES)));
}

static bool update(const struct workload *w, EVP_CIPHER_CTX *context, struct pass *pass,
                   size_t from, size_t to)
{
    int written = 0;
    const bool ok =
        from == to || called(w, "update",
                             EVP_CipherUpdate(context, pass->out + pass->written, &written,
                                              pass->in + from, (int)(to - from)));
    pass->written += (size_t)written;
    return ok;
}

static bool run_pass(struct workload *w, struct pass *pass)
{
    const bool is_one_piece =
        has(w, "XTS") || has(w, "CCM") || has(w, "SIV") || has(w, "CTS") || has(w, "WRAP");
    const size_t piece = has(w, "THREEFISH-512-OCB") ? 64 : 1;
    const size_t first =
        is_one_piece || needs_whole_blocks(w) ? 0 : pass->length / 3 / piece * piece;
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new(), *copy = EVP_CIPHER_CTX_new();
    int last = 0;

    const bool ok =
        context && copy && start(w, context, pass) && update(w, context, pass, 0, first) &&
        called(w, "copy", EVP_CIPHER_CTX_copy(copy, context)) &&
        update(w, copy, pass, first, pass->length) &&
        called(w, "final", EVP_CipherFinal_ex(copy, pass->out + pass->written, &last)) &&
        (!pass->encrypting || move_tag(w, copy, EVP_CTRL_AEAD_GET_TAG));
    pass->written += (size_t)last;
    EVP_CIPHER_CTX_free(context);
    EVP_CIPHER_CTX_free(copy);
    return called(w, "free", ok);
}

static bool refuses_forgery(struct workload *w, struct pass decryption)
{
    uint8_t *check_value = w->result + (is_aead(w) ? 0 : TAG_ROOM);

    *check_value ^= 1;
    const bool accepted = run_pass(w, &decryption);
    *check_value ^= 1;
    ERR_clear_error();
    return !accepted;
}

/* A reader of Botan's keys does all of its work before it can know that the password is wrong. */
static bool run_key_reader(struct workload *w)
{
    static const uint8_t der_iv[2 + 64] = {4, 64};
    const int length = (int)min_size(w->length, MAX_CIPHER_TEXT) / 64 * 64 + 64;
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new(), *copy = EVP_CIPHER_CTX_new();
    int written;

    const bool ok =
        context && copy &&
        called(w, "key",
               EVP_DecryptInit_ex2(context, w->method, w->secret, NULL,
                                   PARAMS(OCTETS("alg_id_param", der_iv, sizeof der_iv)))) &&
        called(w, "copy", EVP_CIPHER_CTX_copy(copy, context));
    if (ok) {
        called(w, "refusal", EVP_DecryptUpdate(copy, w->result, &written, fixed_bytes(), length));
        ERR_clear_error();
        w->result_length = (size_t)length;
    }
    EVP_CIPHER_CTX_free(context);
    EVP_CIPHER_CTX_free(copy);
    return called(w, "free", ok);
}

bool run_cipher(struct workload *w)
{
    if (isdigit((unsigned char)w->name[0]))
        return run_key_reader(w);

    const bool is_slow = has(w, "WRAP") || has(w, "FB8");
    size_t length = min_size(w->length, is_slow ? MAX_SLOW_TEXT : MAX_CIPHER_TEXT);
    if (needs_whole_blocks(w))
        length += LARGEST_BLOCK - length % LARGEST_BLOCK;

    struct pass encryption = {true, fixed_bytes(), length, w->result + TAG_ROOM, 0};
    if (!run_pass(w, &encryption))
        return false;
    struct pass decryption = {false, encryption.out, encryption.written,
                              encryption.out + encryption.written, 0};
    if ((w->with_forgery && (is_aead(w) || has(w, "WRAP")) && !refuses_forgery(w, decryption)) ||
        !run_pass(w, &decryption))
        return false;
    w->result_length = TAG_ROOM + encryption.written + decryption.written;
    return true;
}
