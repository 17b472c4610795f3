/*
 * Seeded call sequences give the same return values and lengths on Twofish as on AES. Each starts
 * as a correct message, and has calls dropped, repeated, swapped and inserted.
 */
#include <stdio.h>

#include "tests/support/sample.h"

enum call_kind {
    INIT, /* the argument's bits: 1 for the key, 2 for the IV */
    TEXT_UPDATE,
    FINAL,
    SET_PADDING,
    SET_KEY_LENGTH,
    COPY,
    GET_NUM,
    /* The rest are for AEADs. */
    AAD_UPDATE,
    SET_TAG,
    GET_TAG,
    SET_IV_LENGTH,
    SET_TAG_LENGTH,
    DECLARE_LENGTH,
    CALL_KINDS,
};

static const char *const call_names[CALL_KINDS] = {
    "init", "update",  "final",   "padding", "keylen", "copy",   "num",
    "aad",  "set-tag", "get-tag", "ivlen",   "taglen", "declare"};

struct call {
    enum call_kind kind;
    int argument;
};

enum {
    MOST_CALLS = 32,
    TEXT_BYTES = 37,
    STREAM_BYTES = 2048,
};

/* One cipher's run. Its input is its own encryption, so that both decryptions can succeed. */
struct side {
    struct sample sample;
    char name[32];
    EVP_CIPHER_CTX *context;
    uint8_t input[STREAM_BYTES + 32];
    size_t text_at, aad_at;
};

struct outcome {
    bool succeeded;
    int length;
    bool wrote_text; /* anything but zeros, in a call that failed */
};

/* Where Seine refuses what AES lets pass, because AES's result there is wrong or a guess. */
static const struct {
    const char *modes;
    enum call_kind first, last;
    const char *reason;
} stricter[] = {
    /* AES goes on under an IV of zeros, or in GCM a random one. */
    {"CBC CBC-CTS CFB CFB8 OFB CTR GCM CCM OCB", TEXT_UPDATE, DECLARE_LENGTH, "no IV set"},
    {"XTS CBC-CTS", FINAL, FINAL, "no key set"},
    /* AES compares with zeros or with an old tag. */
    {"OCB SIV", TEXT_UPDATE, FINAL, "no tag set"},
    /* AES hands out zeros or an old tag, takes a second text or AAD, or misses a new key. */
    {"GCM CCM OCB SIV", TEXT_UPDATE, DECLARE_LENGTH, "calls in the wrong order"},
    {"GCM CCM OCB", TEXT_UPDATE, DECLARE_LENGTH, "IV already used"},
    {"CCM OCB", SET_TAG, SET_TAG_LENGTH, "parameter set too late"},
    /* AES repeats its keystream. */
    {"CFB CFB8 OFB", TEXT_UPDATE, TEXT_UPDATE, "IV already used"},
    /* AES takes a tag of no bytes. */
    {"OCB", SET_TAG, SET_TAG_LENGTH, "wrong tag length"},
    {"SIV", SET_IV_LENGTH, SET_IV_LENGTH, "wrong IV length"},
    {"SIV", INIT, INIT, "IV not allowed"},
};

static bool lists(const char *modes, const char *mode)
{
    char list[80], word[16];
    (void)snprintf(list, sizeof list, " %s ", modes);
    (void)snprintf(word, sizeof word, " %s ", mode);
    return strstr(list, word);
}

static bool is_stricter(const char *mode, enum call_kind kind)
{
    const char *reason = ERR_reason_error_string(ERR_peek_error());
    for (size_t i = 0; reason && i < COUNT_OF(stricter); i++)
        if (lists(stricter[i].modes, mode) && kind >= stricter[i].first &&
            kind <= stricter[i].last && strcmp(reason, stricter[i].reason) == 0)
            return true;
    return false;
}

struct progress {
    bool has_key, in_message, has_text;
};

/* `ending` is the call after which AES is done with a message. */
static void note_progress(struct progress *progress, struct call call, enum call_kind ending)
{
    const bool is_data =
        call.kind == TEXT_UPDATE || call.kind == AAD_UPDATE || call.kind == DECLARE_LENGTH;
    progress->has_key |= call.kind == INIT && call.argument & 1;
    progress->in_message = is_data || (progress->in_message && call.kind != ending);
    progress->has_text = call.kind == TEXT_UPDATE || (progress->has_text && call.kind != INIT);
}

/* Calls that are left out, because AES is no guide to them. */
static bool aes_mishandles(const char *mode, struct call call, const struct progress *progress)
{
    /* It crashes on data without a key. */
    if (!progress->has_key && lists("CBC-CTS SIV", mode))
        return call.kind != INIT;
    /* Older versions do not notice that there is no key, and cannot copy every mode. */
    if (OpenSSL_version_num() < 0x300000d0 && call.kind != INIT &&
        (!progress->has_key || call.kind == COPY))
        return true;
    /* It keeps part of an interrupted message, and drops the rest. */
    if (call.kind == INIT)
        return progress->in_message && lists("CCM OCB SIV", mode);
    /* Without a text it may repeat the last message's verdict, and versions differ. */
    if (call.kind == FINAL)
        return !progress->has_text && lists("CCM SIV", mode);
    /* It crashes on a NULL tag, and forgets its result on any parameter. Versions differ on
     * empty updates. */
    if (strcmp(mode, "SIV") == 0)
        return call.kind == SET_TAG_LENGTH ||
               ((call.kind == TEXT_UPDATE || call.kind == AAD_UPDATE) && call.argument == 0) ||
               (progress->has_text &&
                (call.kind == SET_PADDING || call.kind == SET_TAG || call.kind == SET_IV_LENGTH));
    /* It overlooks a tag length that is set after the key. */
    return strcmp(mode, "CCM") == 0 && (call.kind == SET_TAG || call.kind == SET_TAG_LENGTH) &&
           (call.argument == 8 || call.argument == 16);
}

/* After these failures AES's context is left half changed, and what it does next means nothing. */
static bool spoils_aes(const char *mode, enum call_kind kind)
{
    return kind == FINAL || (kind == TEXT_UPDATE && lists("CCM SIV", mode));
}

static void start_side(struct side *side, const char *family, const char *mode, bool encrypting,
                       uint8_t fill)
{
    struct message *message = &side->sample.message;

    (void)snprintf(side->name, sizeof side->name, "%s-256-%s", family, mode);
    sample_init(&side->sample, side->name);
    message->padded = false;
    if (side->sample.mode == EVP_CIPH_CCM_MODE) {
        message->iv_length = 7;
        message->tag_length = 12;
    }
    /* Every block of a plaintext of ones ends in good padding, and no block of zeros does. */
    memset(side->input, fill, sizeof side->input);
    if (!encrypting)
        assert_true(run_message(message, true, side->input, side->input,
                                message->tag_length ? TEXT_BYTES : STREAM_BYTES) > 0);
    side->context = new_cipher(side->name, encrypting);
    if (side->sample.mode == EVP_CIPH_CCM_MODE)
        assert_true(EVP_CIPHER_CTX_set_params(side->context, PARAMS(NUMBER("ivlen", 7))));
    side->text_at = side->aad_at = 0;
}

static struct outcome make_call(struct side *side, struct call call)
{
    struct message *message = &side->sample.message;
    EVP_CIPHER_CTX *context = side->context;
    static const uint8_t zeros[256];
    uint8_t out[sizeof zeros] = {0};
    int result = 0, length = -1;

    switch (call.kind) {
    case INIT:
        result = EVP_CipherInit_ex2(context, NULL, call.argument & 1 ? message->key : NULL,
                                    call.argument & 2 ? side->sample.iv : NULL, -1, NULL);
        if (call.argument != 0 || message->tag_length == 0)
            side->text_at = side->aad_at = 0;
        break;
    case TEXT_UPDATE:
        result =
            EVP_CipherUpdate(context, out, &length, side->input + side->text_at, call.argument);
        side->text_at += result ? (size_t)call.argument : 0;
        break;
    case AAD_UPDATE:
        result = EVP_CipherUpdate(context, NULL, &length,
                                  message->aad + side->aad_at % message->aad_length, call.argument);
        side->aad_at += result ? (size_t)call.argument : 0;
        break;
    case DECLARE_LENGTH:
        result = EVP_CipherUpdate(context, NULL, &length, NULL, call.argument);
        break;
    case FINAL:
        result = EVP_CipherFinal_ex(context, out, &length);
        break;
    case SET_PADDING:
        result = EVP_CIPHER_CTX_set_padding(context, call.argument % 2);
        break;
    case SET_KEY_LENGTH:
        result = EVP_CIPHER_CTX_set_key_length(context, 16 * call.argument);
        break;
    case COPY:
        side->context = EVP_CIPHER_CTX_new();
        result = EVP_CIPHER_CTX_copy(side->context, context);
        EVP_CIPHER_CTX_free(context);
        break;
    case GET_NUM:
        result = 1;
        length = 100 * EVP_CIPHER_CTX_get_iv_length(context) +
                 (message->tag_length ? 0 : cipher_position(context));
        break;
    case SET_TAG:
    case SET_TAG_LENGTH:
        result = EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, call.argument,
                                     call.kind == SET_TAG ? message->tag : NULL);
        break;
    case GET_TAG:
        result = EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, call.argument, out);
        break;
    default:
        result = EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_IVLEN, call.argument, NULL);
    }
    return (struct outcome){result > 0, length, result <= 0 && memcmp(out, zeros, sizeof out) != 0};
}

static size_t correct_message(struct call *calls, const struct sample *sample, bool encrypting)
{
    const int tag = (int)sample->message.tag_length,
              first = sample->takes_one_update ? 0 : (int)random_below(TEXT_BYTES);
    size_t count = 0;

    calls[count++] = (struct call){INIT, 3};
    if (tag && !encrypting)
        calls[count++] = (struct call){SET_TAG, tag};
    if (sample->mode == EVP_CIPH_CCM_MODE)
        calls[count++] = (struct call){DECLARE_LENGTH, TEXT_BYTES};
    if (tag)
        calls[count++] = (struct call){AAD_UPDATE, (int)sample->message.aad_length};
    if (first)
        calls[count++] = (struct call){TEXT_UPDATE, first};
    calls[count++] = (struct call){TEXT_UPDATE, (tag || random_below(2) ? TEXT_BYTES : 48) - first};
    calls[count++] = (struct call){FINAL, 0};
    if (tag && encrypting)
        calls[count++] = (struct call){GET_TAG, tag};
    return count;
}

static struct call random_call(const struct sample *sample)
{
    static const int lengths[] = {0, 7, 8, 12, 13, 15, 16, 17, 32};
    const size_t kinds = sample->mode == EVP_CIPH_CCM_MODE ? CALL_KINDS
                         : sample->message.tag_length      ? DECLARE_LENGTH
                                                           : AAD_UPDATE;
    const enum call_kind kind = random_below(kinds);
    return (struct call){kind, kind <= INIT || kind == SET_KEY_LENGTH
                                   ? (int)random_below(4)
                                   : lengths[random_below(COUNT_OF(lengths))]};
}

static size_t mutate(struct call *calls, size_t count, const struct sample *sample)
{
    const size_t at = random_below(count - 1), how = random_below(6);
    const struct call here = calls[at];

    if (how == 0) {
        memmove(calls + at, calls + at + 1, (count - at - 1) * sizeof *calls);
        return count - 1;
    }
    if (how == 1) {
        calls[at] = calls[at + 1];
        calls[at + 1] = here;
        return count;
    }
    memmove(calls + at + 1, calls + at, (count - at) * sizeof *calls);
    calls[at] = how == 2 ? here : random_call(sample);
    return count + 1;
}

/* Returns whether the two agreed to the end, without Seine being stricter. */
static bool compare_sequence(const char *mode, bool encrypting)
{
    static struct side aes, seine;
    const uint8_t fill = random_below(4) > 0;
    struct call calls[MOST_CALLS];
    char story[1024] = "";
    struct progress progress = {0};
    bool agreed = true;

    start_side(&aes, "AES", mode, encrypting, fill);
    start_side(&seine, "TWOFISH", mode, encrypting, fill);
    size_t count = correct_message(calls, &seine.sample, encrypting);
    count += correct_message(calls + count, &seine.sample, encrypting);
    for (size_t changes = random_below(4); changes > 0; changes--)
        count = mutate(calls, count, &seine.sample);

    for (size_t i = 0; agreed && i < count; i++) {
        if (aes_mishandles(mode, calls[i], &progress))
            continue;
        const struct outcome expected = make_call(&aes, calls[i]);
        ERR_clear_error();
        const struct outcome actual = make_call(&seine, calls[i]);
        const size_t used = strlen(story);
        (void)snprintf(story + used, sizeof story - used, " %s(%d)%s", call_names[calls[i].kind],
                       calls[i].argument, expected.succeeded ? "" : "!");
        agreed = actual.succeeded == expected.succeeded && actual.length == expected.length;
        if (actual.wrote_text)
            fail_msg("%s:%s; the failed call left output", mode, story);
        if (!agreed && (actual.succeeded || !is_stricter(mode, calls[i].kind)))
            fail_msg("%s %s:%s; AES gave %d with %d bytes, Seine %d with %d", mode,
                     encrypting ? "encrypting" : "decrypting", story, expected.succeeded,
                     expected.length, actual.succeeded, actual.length);
        if (actual.succeeded)
            note_progress(&progress, calls[i], encrypting && lists("CCM", mode) ? GET_TAG : FINAL);
        else if (spoils_aes(mode, calls[i].kind))
            break;
    }
    ERR_clear_error();
    EVP_CIPHER_CTX_free(aes.context);
    EVP_CIPHER_CTX_free(seine.context);
    return agreed;
}

static const char *const modes[] = {"ECB", "CBC", "CBC-CTS", "CFB", "CFB8", "OFB",
                                    "CTR", "XTS", "GCM",     "CCM", "OCB",  "SIV"};

static void describe(char *text, size_t size, const char *family, int bits, const char *mode)
{
    (void)snprintf(text, size, "%s-%d-%s", family, bits, mode);
    EVP_CIPHER_CTX *context = new_cipher(text, true);
    const EVP_CIPHER *cipher = EVP_CIPHER_CTX_get0_cipher(context);
    /* Who stores the IV depends on the host, and SIV reports GCM's mode. */
    const unsigned long differing =
        EVP_CIPH_FLAG_CUSTOM_ASN1 | (strcmp(mode, "SIV") == 0 ? EVP_CIPH_MODE : 0);
    (void)snprintf(text, size, "%s: key %d, IV %d then %d, block %d, tag %d, flags %lx", mode,
                   EVP_CIPHER_get_key_length(cipher), EVP_CIPHER_get_iv_length(cipher),
                   EVP_CIPHER_CTX_get_iv_length(context), EVP_CIPHER_get_block_size(cipher),
                   EVP_CIPHER_CTX_get_tag_length(context),
                   EVP_CIPHER_get_flags(cipher) & ~differing);
    EVP_CIPHER_CTX_free(context);
}

static void sizes_and_flags_agree(void **state)
{
    char aes[128], seine[128];
    for (size_t i = 0; i < 2 * COUNT_OF(modes); i++) {
        describe(aes, sizeof aes, "AES", i % 2 ? 128 : 256, modes[i / 2]);
        describe(seine, sizeof seine, "TWOFISH", i % 2 ? 128 : 256, modes[i / 2]);
        assert_string_equal(seine, aes);
    }
}

static void sequences_agree(void **state)
{
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        const size_t total = repetitions(2000);
        size_t agreed = 0;
        for (size_t turn = 0; turn < total; turn++)
            agreed += compare_sequence(modes[i], turn % 2);
        print_message("%s: %zu of %zu sequences agree to the end\n", modes[i], agreed, total);
        assert_true(4 * agreed > 3 * total);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_and_flags_agree),
        cmocka_unit_test(sequences_agree),
    };
    return cmocka_run_group_tests(tests, load_seine, unload_seine);
}
