/* What each cipher says of itself is what it does. */
#include "library/include/seine.h"
#include "tests/support/sample.h"

static const uint8_t zeros[512];

static uint64_t constant(const char *name, const char *key)
{
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(library, name, NULL);
    OSSL_PARAM *query = PARAMS(NUMBER(key, 0));

    assert_non_null(OSSL_PARAM_locate_const(EVP_CIPHER_gettable_params(cipher), key));
    assert_true(EVP_CIPHER_get_params(cipher, query) && OSSL_PARAM_modified(query));
    EVP_CIPHER_free(cipher);
    return *(uint64_t *)query->data;
}

static void expect_trait(const char *name, unsigned trait, bool expected)
{
    if (((constant(name, SEINE_PARAM_TRAITS) & trait) != 0) != expected)
        fail_msg("%s should %s the trait %#x", name, expected ? "have" : "lack", trait);
    ERR_clear_error();
}

static bool takes(const char *name, const OSSL_PARAM *params)
{
    EVP_CIPHER_CTX *context = new_cipher(name, true);
    const bool ok = EVP_CIPHER_CTX_set_params(context, params);

    EVP_CIPHER_CTX_free(context);
    ERR_clear_error();
    return ok;
}

static bool takes_key(const char *name, size_t length)
{
    uint8_t key[256];
    EVP_CIPHER_CTX *context = new_cipher(name, true);

    random_fill(key, sizeof key);
    const bool ok = EVP_CIPHER_CTX_set_params(context, PARAMS(NUMBER("keylen", length))) &&
                    EVP_CipherInit_ex2(context, NULL, key, NULL, -1, NULL);
    EVP_CIPHER_CTX_free(context);
    ERR_clear_error();
    return ok;
}

static void the_sizes_are_true(void **state)
{
    for (const char *const *name = algorithm_names(OSSL_OP_CIPHER); *name; name++) {
        const size_t least = constant(*name, SEINE_PARAM_MIN_KEY_LENGTH);
        const size_t most = constant(*name, SEINE_PARAM_MAX_KEY_LENGTH);
        struct sample sample;

        sample_init(&sample, *name);
        assert_int_equal(constant(*name, SEINE_PARAM_TRUE_BLOCK_SIZE), sample.block);
        assert_int_equal(constant(*name, SEINE_PARAM_TRUE_KEY_LENGTH), sample.message.key_length);
        assert_true(takes_key(*name, least) && takes_key(*name, most));
        assert_false(takes_key(*name, least - 1) || takes_key(*name, most + 1));
    }
}

static bool gives_tag(struct sample *sample, size_t length)
{
    uint8_t out[16];
    int written;
    EVP_CIPHER_CTX *context = start_message(&sample->message, true, 0);

    assert_true(EVP_CipherUpdate(context, out, &written, zeros, 0));
    assert_true(EVP_CipherFinal_ex(context, out, &written));
    const bool ok = EVP_CIPHER_CTX_get_params(context, PARAMS(OCTETS("tag", sample->iv, length)));
    EVP_CIPHER_CTX_free(context);
    return ok;
}

static void the_tags_are_as_described(void **state)
{
    for (const char *const *name = algorithm_names(OSSL_OP_CIPHER); *name; name++) {
        const size_t most = constant(*name, SEINE_PARAM_MAX_TAG_LENGTH);
        const bool declares = strstr(*name, "-OCB") || strstr(*name, "-CCM");
        struct sample sample;

        sample_init(&sample, *name);
        assert_int_equal(most > 0, sample.message.tag_length > 0);
        const bool cuts = most > 0 && gives_tag(&sample, 4);
        expect_trait(*name, SEINE_TRAIT_TAG_CUT, cuts);
        expect_trait(*name, SEINE_TRAIT_TAG_DECLARED, declares);
        expect_trait(*name, SEINE_TRAIT_TAG_FIXED, most > 0 && !cuts && !declares);
        if (most > 0)
            assert_true(gives_tag(&sample, most) && !gives_tag(&sample, most + 1));
        ERR_clear_error();
    }
}

/* `pieces` updates of `length` bytes, without padding. */
static bool encrypts(struct message message, size_t length, int pieces)
{
    uint8_t out[sizeof zeros];
    int written;
    bool ok = true;

    message.padded = false;
    EVP_CIPHER_CTX *context = start_message(&message, true, length * (size_t)pieces);
    for (int i = 0; i < pieces; i++)
        ok = ok && EVP_CipherUpdate(context, out, &written, zeros, (int)length);
    ok = ok && EVP_CipherFinal_ex(context, out, &written);
    EVP_CIPHER_CTX_free(context);
    return ok;
}

static void check_traits(const char *name)
{
    const bool is_twofish = strstr(name, "TWOFISH"), is_xts = strstr(name, "-XTS");
    const bool is_lrw = strstr(name, "-LRW");
    const bool is_cbc = strstr(name, "-CBC") && !strstr(name, "-CTS");
    struct sample sample;

    sample_init(&sample, name);
    const bool is_siv = sample.is_siv;
    expect_trait(name, SEINE_TRAIT_WHOLE_BLOCKS,
                 !sample.wraps && !encrypts(sample.message, 129, 1));
    /* To XTS, a second update is another data unit. */
    expect_trait(name, SEINE_TRAIT_ONE_UPDATE, is_xts || !encrypts(sample.message, 128, 2));
    expect_trait(name, SEINE_TRAIT_TWEAK, takes(name, PARAMS(OCTETS("tweak", zeros, 16))));
    expect_trait(name, SEINE_TRAIT_PADS, is_cbc || sample.mode == EVP_CIPH_ECB_MODE);
    expect_trait(name, SEINE_TRAIT_DEFAULT_IV, sample.wraps);
    expect_trait(name, SEINE_TRAIT_TEXT_DECLARED, sample.mode == EVP_CIPH_CCM_MODE);
    expect_trait(name, SEINE_TRAIT_TAG_LEADS, is_siv);
    expect_trait(name, SEINE_TRAIT_AAD_LIST, is_siv);
    expect_trait(name, SEINE_TRAIT_SECTORS, is_twofish && (is_cbc || is_xts || is_lrw));
    expect_trait(name, SEINE_TRAIT_IV_COUNTS_BLOCKS, is_lrw);
    expect_trait(name, SEINE_TRAIT_ZERO_PADDED_KEY, is_twofish && !is_xts && !is_lrw && !is_siv);
    expect_trait(name, SEINE_TRAIT_KEY_READER, false);
}

static void the_traits_are_true(void **state)
{
    for (const char *const *name = algorithm_names(OSSL_OP_CIPHER); *name; name++)
        check_traits(*name);
    for (const char *const *name = key_reader_names; *name; name++)
        expect_trait(*name, SEINE_TRAIT_KEY_READER, true);
}

static void the_longest_text_is_the_standards(void **state)
{
    static const struct {
        const char *name;
        size_t iv_length;
        uint64_t longest;
    } cases[] = {
        {"TWOFISH-128-CTR", 16, UINT64_MAX},
        {"TWOFISH-128-XTS", 16, 1 << 24},
        {"TWOFISH-128-GCM", 12, (1ULL << 36) - 32},
        {"TWOFISH-128-GCM-SIV", 12, 1ULL << 36},
        {"TWOFISH-128-CCM", 13, 0xffff},
        {"TWOFISH-128-CCM", 11, 0xffffffff},
        {"TWOFISH-128-WRAP", 8, (1U << 31) - 16},
        {"SKEIN-512-STREAM", 16, (1ULL << 61) - 1},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        EVP_CIPHER_CTX *context = new_cipher(cases[i].name, true);
        OSSL_PARAM *query = PARAMS(NUMBER(SEINE_PARAM_MAX_TEXT_LENGTH, 0));
        assert_true(
            EVP_CIPHER_CTX_set_params(context, PARAMS(NUMBER("ivlen", cases[i].iv_length))));
        assert_true(EVP_CIPHER_CTX_get_params(context, query));
        assert_int_equal(*(uint64_t *)query->data, cases[i].longest);
        EVP_CIPHER_CTX_free(context);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sizes_are_true),
        cmocka_unit_test(the_tags_are_as_described),
        cmocka_unit_test(the_traits_are_true),
        cmocka_unit_test(the_longest_text_is_the_standards),
    };
    return cmocka_run_group_tests(tests, load_seine, unload_seine);
}
