/* The rules that stop an encryption which would be unsafe or lost. Decryption obeys none. */
#include "library/include/seine.h"
#include "tests/support/sample.h"

enum {
    TEXT = 128,
    ROOM = TEXT + 16,
};

static const uint8_t zeros[ROOM];

static bool init(EVP_CIPHER_CTX *context, const uint8_t *key, const uint8_t *iv, int encrypting)
{
    return EVP_CipherInit_ex2(context, NULL, key, iv, encrypting, NULL);
}

static bool update(EVP_CIPHER_CTX *context, uint8_t *out, size_t length)
{
    int written;
    return EVP_CipherUpdate(context, out, &written, zeros, (int)length);
}

static bool finish(EVP_CIPHER_CTX *context)
{
    uint8_t out[16];
    int written;
    return EVP_CipherFinal_ex(context, out, &written);
}

static void set(EVP_CIPHER_CTX *context, OSSL_PARAM param)
{
    assert_true(EVP_CIPHER_CTX_set_params(context, PARAMS(param)));
}

static void expect_rewound(EVP_CIPHER_CTX *context)
{
    uint8_t out[ROOM] = {0};

    assert_false(update(context, out, TEXT));
    expect_error("IV already used", "pass a new IV");
    assert_true(EVP_Cipher(context, out, zeros, TEXT) <= 0);
    expect_error("IV already used", "pass a new IV");
    assert_memory_equal(out, zeros, sizeof out);
}

/* Encrypts, and leaves the context back at the start of that keystream. */
static void use_and_rewind(EVP_CIPHER_CTX *context, uint8_t *out)
{
    assert_true(update(context, out, TEXT) && init(context, NULL, NULL, 1));
    expect_rewound(context);
}

static void check_restarts(struct sample *sample)
{
    EVP_CIPHER_CTX *context = start_message(&sample->message, true, 0);
    uint8_t first[ROOM], out[ROOM];

    assert_true(update(context, out, 0) && init(context, NULL, NULL, 1));
    use_and_rewind(context, first);
    assert_true(init(context, NULL, NULL, 0) && update(context, out, TEXT));
    assert_int_equal(out[0], first[0]);
    assert_true(init(context, NULL, NULL, 1));
    expect_rewound(context);

    EVP_CIPHER_CTX *copy = EVP_CIPHER_CTX_new();
    assert_true(EVP_CIPHER_CTX_copy(copy, context));
    expect_rewound(copy);
    EVP_CIPHER_CTX_free(copy);

    assert_true(init(context, NULL, zeros, 1) && init(context, NULL, NULL, 1));
    use_and_rewind(context, out);
    assert_true(init(context, zeros, NULL, 1));
    use_and_rewind(context, out);
    if (sample->block > 16) {
        set(context, OCTETS(sample->is_skein ? "custom" : "tweak", sample->aad, 16));
        assert_true(init(context, NULL, NULL, 1));
        use_and_rewind(context, out);
    }
    if (sample->is_skein) {
        set(context, NUMBER("offset", TEXT));
        use_and_rewind(context, out);
        /* An init forgets the offset, so one that is set before it changes nothing. */
        set(context, NUMBER("offset", 2 * TEXT));
        assert_true(init(context, NULL, NULL, 1));
        expect_rewound(context);
        assert_true(
            EVP_CipherInit_ex2(context, NULL, NULL, NULL, 1, PARAMS(NUMBER("offset", 2 * TEXT))));
        use_and_rewind(context, out);
    }
    EVP_CIPHER_CTX_free(context);
}

static void a_keystream_does_not_start_again(void **state)
{
    struct sample sample;
    size_t checked = 0;

    for (const char *const *name = algorithm_names(OSSL_OP_CIPHER); *name; name++) {
        if (strstr(*name, "FB") || strstr(*name, "STREAM")) {
            sample_init(&sample, *name);
            check_restarts(&sample);
            checked++;
        }
    }
    assert_true(checked >= 33);
}

static void ccm_encrypts_only_with_an_ivlen(void **state)
{
    static const char name[] = "TWOFISH-128-CCM";
    struct message message = {name,           zeros,           zeros, .key_length = 16,
                              .iv_length = 7, .tag_length = 12};
    uint8_t sealed[ROOM], out[ROOM];
    int written;

    EVP_CIPHER_CTX *context = new_cipher(name, true);
    assert_false(init(context, zeros, zeros, 1));
    expect_error("missing parameter", "set ivlen");
    assert_true(init(context, zeros, zeros, 0) && init(context, NULL, NULL, 1));
    assert_false(update(context, out, TEXT));
    expect_error("missing parameter", "set ivlen");

    /* What a release encrypted without an ivlen has an IV of 7 bytes. */
    assert_int_equal(run_message(&message, true, sealed, zeros, TEXT), TEXT);
    assert_true(EVP_CipherInit_ex2(context, NULL, zeros, zeros, 0,
                                   PARAMS(OCTETS("tag", message.tag, message.tag_length))));
    assert_true(EVP_CipherUpdate(context, out, &written, sealed, TEXT));
    assert_memory_equal(out, zeros, TEXT);

    assert_true(EVP_CipherInit_ex2(context, NULL, zeros, zeros, 1, PARAMS(NUMBER("ivlen", 7))));
    assert_true(update(context, out, TEXT));
    assert_memory_equal(out, sealed, TEXT);
    EVP_CIPHER_CTX_free(context);
}

static void check_wrap_ivs(const char *name, const char *rfc_iv_in_hex)
{
    EVP_CIPHER_CTX *context = new_cipher(name, true);
    uint8_t iv[8], usual[ROOM], out[ROOM];
    const size_t iv_length = from_hex(iv, sizeof iv, rfc_iv_in_hex);
    int written;

    assert_true(init(context, zeros, NULL, 1) && update(context, usual, 16));
    assert_true(init(context, NULL, iv, 1) && update(context, out, 16));
    assert_memory_equal(out, usual, 24);

    iv[iv_length - 1] ^= 1;
    assert_false(init(context, NULL, iv, 1));
    expect_error("IV not allowed", rfc_iv_in_hex);
    assert_true(init(context, zeros, iv, 0) && init(context, NULL, NULL, 1));
    assert_false(update(context, out, 16));
    expect_error("IV not allowed", SEINE_PARAM_ANY_IV);

    set(context, NUMBER(SEINE_PARAM_ANY_IV, 1));
    assert_true(init(context, NULL, iv, 1) && update(context, out, 16));
    assert_memory_not_equal(out, usual, 24);
    set(context, NUMBER(SEINE_PARAM_ANY_IV, 0));
    assert_true(init(context, NULL, iv, 0) && EVP_CipherUpdate(context, out, &written, out, 24));
    assert_memory_equal(out, zeros, 16);
    assert_false(init(context, NULL, iv, 1));
    expect_error("IV not allowed", "");
    EVP_CIPHER_CTX_free(context);
}

static void a_wrap_takes_another_iv_only_on_request(void **state)
{
    check_wrap_ivs("TWOFISH-128-WRAP", "a6a6a6a6a6a6a6a6");
    check_wrap_ivs("TWOFISH-256-WRAP-PAD", "a65959a6");
}

static void siv_refuses_only_a_first_init_with_an_iv_alone(void **state)
{
    EVP_CIPHER *siv = EVP_CIPHER_fetch(library, "TWOFISH-128-SIV", NULL);
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
    uint8_t out[ROOM];

    assert_int_equal(EVP_CIPHER_get_mode(siv), EVP_CIPH_GCM_MODE);
    assert_false(EVP_EncryptInit_ex2(context, siv, NULL, zeros, NULL));
    expect_error("IV not allowed", "SIV has no IV");
    assert_true(EVP_EncryptInit_ex2(context, siv, zeros, zeros, NULL) && update(context, out, 1));
    assert_true(EVP_EncryptInit_ex2(context, siv, NULL, NULL, NULL));
    assert_true(init(context, NULL, zeros, 1) && init(context, zeros, NULL, 1));
    assert_true(update(context, out, 1));
    EVP_CIPHER_CTX_free(context);
    EVP_CIPHER_free(siv);
}

/* After these parameters, CMS passes a decrypting init an IV that it never filled in. */
static void a_stored_iv_never_replaces_an_encryptions_own(void **state)
{
    static const uint8_t der[] = {0x30, 17, 0x04, 12, 1, [16] = 0x02, 1, 16};
    uint8_t iv[12];

    for (int encrypting = 0; encrypting <= 1; encrypting++) {
        EVP_CIPHER_CTX *context = new_cipher("TWOFISH-128-GCM-SIV", false);
        set(context, OCTETS("alg_id_param", der, sizeof der));
        assert_true(init(context, zeros, zeros, encrypting));
        assert_true(EVP_CIPHER_CTX_get_original_iv(context, iv, sizeof iv));
        assert_memory_equal(iv, encrypting ? zeros : der + 4, sizeof iv);
        EVP_CIPHER_CTX_free(context);
    }
}

static uint64_t longest_text(EVP_CIPHER_CTX *context)
{
    uint64_t longest = 0;
    assert_true(EVP_CIPHER_CTX_get_params(
        context, PARAMS(OSSL_PARAM_uint64(SEINE_PARAM_MAX_TEXT_LENGTH, &longest))));
    return longest;
}

static uint64_t most_encrypted(const char *name)
{
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(library, name, NULL);
    uint64_t most = 0;

    assert_true(
        EVP_CIPHER_get_params(cipher, PARAMS(OSSL_PARAM_uint64(SEINE_PARAM_MAX_ENCRYPTED, &most))));
    EVP_CIPHER_free(cipher);
    return most;
}

/*
 * The refusal comes before any byte is read, so the buffer need not be as long as the update. It is
 * in place, since two buffers of that length could overlap.
 */
static void expect_one_byte_too_many(EVP_CIPHER_CTX *context, uint8_t *out)
{
    int written;
    assert_false(EVP_CipherUpdate(context, out, &written, out ? out : zeros,
                                  (int)longest_text(context) + 1));
    expect_error("too much data", "change the key");
}

/* twine_limit.sh takes the half minute that reaching the limit needs. */
static void check_allowance(const char *name, uint64_t limit)
{
    EVP_CIPHER_CTX *context = new_cipher(name, true);
    const bool is_eax = strstr(name, "EAX");
    const uint64_t cost_of_nothing = is_eax ? 3 * 8 : strstr(name, "CBC") ? 8 : 0;
    const uint64_t cost_of_one_byte = strstr(name, "CFB8") ? 1 : is_eax ? 4 * 8 : 8;
    uint8_t out[ROOM];

    assert_true(init(context, zeros, zeros, 1));
    assert_int_equal(longest_text(context), limit);
    assert_true(update(context, out, TEXT));
    assert_true(init(context, NULL, zeros, 1) && update(context, out, 1) && finish(context));
    assert_true(init(context, NULL, zeros, 1));
    assert_true(finish(context) && init(context, NULL, zeros, 1));
    const uint64_t left = limit - TEXT - cost_of_one_byte - cost_of_nothing;
    assert_int_equal(longest_text(context), left);
    expect_one_byte_too_many(context, out);
    if (is_eax)
        expect_one_byte_too_many(context, NULL);

    assert_true(init(context, NULL, zeros, 0) && update(context, out, TEXT));
    assert_int_equal(longest_text(context), UINT64_MAX);
    assert_true(init(context, NULL, zeros, 1));
    assert_int_equal(longest_text(context), left);
    assert_true(init(context, zeros, NULL, 1));
    assert_int_equal(longest_text(context), limit);
    EVP_CIPHER_CTX_free(context);
}

static void twine_stops_where_equal_blocks_leak(void **state)
{
    for (const char *const *name = algorithm_names(OSSL_OP_CIPHER); *name; name++) {
        const bool is_limited =
            strstr(*name, "TWINE") &&
            (strstr(*name, "CBC") || strstr(*name, "CFB") || strstr(*name, "EAX"));
        const uint64_t limit = strstr(*name, "CFB8") ? 1 << 28 : 1ULL << 31;

        assert_int_equal(most_encrypted(*name), is_limited ? limit : UINT64_MAX);
        if (is_limited)
            check_allowance(*name, limit);
    }
}

static void eax_counts_a_long_nonce(void **state)
{
    for (size_t length = 1; length <= 33; length++) {
        EVP_CIPHER_CTX *context = new_cipher("TWINE-128-EAX", true);

        set(context, OSSL_PARAM_construct_size_t("ivlen", &length));
        assert_true(init(context, zeros, zeros, 1) && finish(context));
        assert_true(init(context, NULL, zeros, 1));
        assert_int_equal(longest_text(context), (1ULL << 31) - 8 * (2 + (length + 7) / 8));
        EVP_CIPHER_CTX_free(context);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_keystream_does_not_start_again),
        cmocka_unit_test(ccm_encrypts_only_with_an_ivlen),
        cmocka_unit_test(a_wrap_takes_another_iv_only_on_request),
        cmocka_unit_test(siv_refuses_only_a_first_init_with_an_iv_alone),
        cmocka_unit_test(a_stored_iv_never_replaces_an_encryptions_own),
        cmocka_unit_test(twine_stops_where_equal_blocks_leak),
        cmocka_unit_test(eax_counts_a_long_nonce),
    };
    return cmocka_run_group_tests(tests, load_seine, unload_seine);
}
