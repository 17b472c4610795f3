/* The Skein digests: streaming, parameters, lengths, and the default provider's uses of them. */
#include "tests/support/evp.h"

static uint8_t text[200000];

static size_t size_of(const char *name)
{
    EVP_MD *digest = EVP_MD_fetch(library, name, NULL);
    assert_non_null(digest);
    const size_t size = EVP_MD_is_a(digest, "SKEIN1024") ? 128 : (size_t)EVP_MD_get_size(digest);
    EVP_MD_free(digest);
    return size;
}

static void any_split_copy_or_reinit_gives_the_same_digest(void **state)
{
    const OSSL_PARAM *params = PARAMS(OCTETS("custom", "split", 5), NUMBER("threads", 2));
    uint8_t expected[128], actual[128];

    random_fill(text, sizeof text);
    for (const char *const *name = algorithm_names(OSSL_OP_DIGEST); *name; name++) {
        const size_t size = size_of(*name);
        EVP_MD_CTX *context = new_digest(*name, NULL), *copy = new_digest(*name, params);
        for (size_t turn = 0; turn <= repetitions(12); turn++) {
            const size_t length = turn == 0 ? 0 : random_below(turn % 2 ? 600 : sizeof text);
            /* Init clears the parameters of the turn before. */
            digest_of(*name, turn % 3 ? NULL : params, text, length, expected, size);
            assert_true(EVP_DigestInit_ex2(context, NULL, turn % 3 ? NULL : params));
            for (size_t done = 0, piece; done < length; done += piece) {
                piece = random_below(length - done + 1);
                assert_true(EVP_DigestUpdate(context, text + done, piece));
                assert_true(EVP_MD_CTX_copy_ex(copy, context) && EVP_DigestUpdate(context, "x", 1));
                assert_true(EVP_MD_CTX_copy_ex(context, copy));
            }
            finish_digest(context, actual, size);
            expect_same(actual, expected, size, "%s of %zu bytes", *name, length);
        }
        EVP_MD_CTX_free(context);
        EVP_MD_CTX_free(copy);
    }
}

static void names_give_the_sizes(void **state)
{
    static const unsigned sizes[][2] = {
        {256, 128}, {256, 160}, {256, 224}, {256, 256},  {512, 128},  {512, 160},  {512, 224},
        {512, 256}, {512, 384}, {512, 512}, {1024, 384}, {1024, 512}, {1024, 1024}};
    uint8_t expected[128], actual[128];
    char names[5][32];

    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const unsigned width = sizes[i][0], bits = sizes[i][1];
        (void)snprintf(names[0], sizeof names[0], "SKEIN-%u-XOF", width);
        (void)snprintf(names[1], sizeof names[1], "SKEIN-%u-%u", width, bits);
        (void)snprintf(names[2], sizeof names[2], "SKEIN%u-%u", width, bits);
        (void)snprintf(names[3], sizeof names[3], "SKEIN%u", width);
        (void)snprintf(names[4], sizeof names[4], "SKEIN-%u", width);
        digest_of(names[0], PARAMS(NUMBER("outlen", bits / 8)), text, 300, expected, bits / 8);
        for (size_t alias = 1; alias < (bits == width ? 5 : 3); alias++) {
            EVP_MD_CTX *context = new_digest(names[alias], NULL);
            assert_int_equal(EVP_MD_CTX_get_block_size(context), width / 8);
            EVP_MD_CTX_free(context);
            digest_of(names[alias], NULL, text, 300, actual, bits / 8);
            expect_same(actual, expected, bits / 8, "%s", names[alias]);
        }
    }
}

static void arguments_and_shapes_match_the_mac(void **state)
{
    OSSL_PARAM *params =
        PARAMS(OCTETS("key", "", 0), OCTETS("nonce", text, 200), OCTETS("key-id", text + 1, 3),
               OCTETS("public-key", text + 2, 64), OCTETS("custom", text + 3, 1000),
               NUMBER("tree-leaf", 6), NUMBER("tree-fanout", 1), NUMBER("tree-height", 2));
    uint8_t expected[64], actual[64];

    mac_of("SKEIN-512-MAC", params, text, sizeof text, expected, 64);
    digest_of("SKEIN512", params + 1, text, sizeof text, actual, 64);
    expect_same(actual, expected, 64, "with a shape");
    params[5] = OSSL_PARAM_construct_end();
    digest_of("SKEIN-512-512-TREE", params + 1, text, sizeof text, actual, 64);
    expect_same(actual, expected, 64, "the preset");

    digest_of("SKEIN512", NULL, text, 9, expected, 64);
    digest_of("SKEIN512", PARAMS(OCTETS("custom", "", 0), OCTETS("nonce", NULL, 0)), text, 9,
              actual, 64);
    expect_same(actual, expected, 64, "empty arguments");
}

static void final_bits_may_follow_the_data(void **state)
{
    uint8_t expected[64], actual[64];
    for (size_t length = 1; length <= 65536; length *= 16) {
        digest_of("SKEIN-512-512-TREE", PARAMS(NUMBER("final-bits", 3)), text, length, expected,
                  64);
        text[length - 1] ^= 0x1f;
        EVP_MD_CTX *context = new_digest("SKEIN-512-512-TREE", NULL);
        assert_true(EVP_DigestUpdate(context, text, length));
        assert_true(EVP_MD_CTX_set_params(context, PARAMS(NUMBER("final-bits", 3))));
        finish_digest(context, actual, 64);
        expect_same(actual, expected, 64, "%zu bytes", length);
        EVP_MD_CTX_free(context);
    }
}

static void xof_lengths_are_prefixes(void **state)
{
    static const char *const names[] = {"SKEIN-256-XOF", "SKEIN-512-XOF", "SKEIN-1024-XOF"};
    uint8_t longest[5000], shorter[5000];
    unsigned written;

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        digest_of(names[i], NULL, text, 10, longest, sizeof longest);
        for (size_t length = 1; length < sizeof longest; length = 3 * length + 1) {
            digest_of(names[i], NULL, text, 10, shorter, length);
            expect_same(shorter, longest, length, "%s", names[i]);
        }
        EVP_MD_CTX *context = new_digest(names[i], NULL);
        assert_true(EVP_DigestUpdate(context, text, 10) &&
                    EVP_DigestFinal_ex(context, shorter, &written));
        assert_int_equal(written, i == 0 ? 32 : 64);
        expect_same(shorter, longest, written, "%s by a plain final", names[i]);
        EVP_MD_CTX_free(context);
    }
}

static void expect_plain_final(const char *name, size_t length)
{
    EVP_MD_CTX *context = new_digest(name, PARAMS(NUMBER("xoflen", length)));
    uint8_t expected[301] = {0}, actual[301] = {0};
    size_t xoflen = 0;
    unsigned written;

    digest_of(name, NULL, text, 0, expected, length);
    assert_true(
        EVP_MD_CTX_get_params(context, PARAMS(OSSL_PARAM_construct_size_t("xoflen", &xoflen))));
    assert_int_equal(xoflen, length);
    assert_true(EVP_DigestFinal_ex(context, actual, &written));
    assert_int_equal(written, length);
    expect_same(actual, expected, sizeof actual, "%s with an xoflen of %zu", name, length);

    /* Init forgets it, so the next user of the context may again have only 64 bytes. */
    assert_true(EVP_DigestInit_ex2(context, NULL, NULL));
    assert_int_equal(EVP_MD_CTX_get_size(context), EVP_MD_get_size(EVP_MD_CTX_get0_md(context)));
    (void)!EVP_DigestFinal_ex(context, actual, &written);
    assert_in_range(written, 32, 64);
    ERR_clear_error();
    EVP_MD_CTX_free(context);
}

static void a_plain_final_gives_xoflen_bytes(void **state)
{
    for (const char *const *name = algorithm_names(OSSL_OP_DIGEST); *name; name++)
        for (size_t length = 3; strstr(*name, "XOF") && length <= 300; length *= 10)
            expect_plain_final(*name, length);
    expect_plain_final("SKEIN-1024-1024", 128);
}

static void a_failed_long_read_does_not_lengthen_a_plain_final(void **state)
{
    EVP_MD_CTX *context = new_digest("SKEIN-512-XOF", PARAMS(NUMBER("tree-leaf", 1)));
    uint8_t out[200];

    assert_false(EVP_DigestFinalXOF(context, out, sizeof out));
    assert_true(
        EVP_MD_CTX_set_params(context, PARAMS(NUMBER("tree-fanout", 1), NUMBER("tree-height", 2))));
    assert_false(EVP_DigestFinal_ex(context, out, NULL));
    ERR_clear_error();
    EVP_MD_CTX_free(context);
}

/* Node compares the length with the digest's size, and aborts, before it looks at the result. */
static void a_failed_final_still_gives_the_size(void **state)
{
    static const uint8_t untouched[128];

    for (const char *const *name = algorithm_names(OSSL_OP_DIGEST); *name; name++) {
        EVP_MD_CTX *context = new_digest(*name, PARAMS(NUMBER("final-bits", 1)));
        uint8_t out[sizeof untouched] = {0};
        unsigned written = 0;

        assert_false(EVP_DigestFinal_ex(context, out, &written));
        expect_error("wrong", "");
        assert_int_equal(written, EVP_MD_get_size(EVP_MD_CTX_get0_md(context)));
        assert_memory_equal(out, untouched, sizeof out);
        EVP_MD_CTX_free(context);
    }
}

static void threads_change_no_digest(void **state)
{
    static uint8_t long_text[3 << 20];
    uint8_t expected[64], actual[64];

    random_fill(long_text, sizeof long_text);
    for (uint64_t leaf = 1; leaf <= 10; leaf += 3) {
        const size_t length = sizeof long_text - random_below(100000);
        const OSSL_PARAM *params = PARAMS(NUMBER("threads", 1 + leaf), NUMBER("tree-leaf", leaf),
                                          NUMBER("tree-fanout", 2), NUMBER("tree-height", 5));
        digest_of("SKEIN512", params + 1, long_text, length, expected, 64);
        digest_of("SKEIN512", params, long_text, length, actual, 64);
        expect_same(actual, expected, 64, "leaves of 2^%u blocks", (unsigned)leaf);
    }
}

static void expect_refused_read(const char *name, const OSSL_PARAM *params, size_t xoflen,
                                const char *reason, const char *advice)
{
    EVP_MD_CTX *context = new_digest(name, params);
    uint8_t out[256];
    assert_false(xoflen ? EVP_DigestFinalXOF(context, out, xoflen)
                        : EVP_DigestFinal_ex(context, out, NULL));
    expect_error(reason, advice);
    EVP_MD_CTX_free(context);
}

static void a_configured_length_is_read_whole(void **state)
{
    expect_refused_read("SKEIN-1024-1024", NULL, 0, "wrong output length", "-xoflen 128");
    expect_refused_read("SKEIN-1024-1024", NULL, 64, "wrong output length", "-xoflen 128");
    expect_refused_read("SKEIN-1024-1024", NULL, 129, "wrong output length", "-xoflen 128");
    expect_refused_read("SKEIN-512-XOF", PARAMS(NUMBER("outlen", 20)), 64, "wrong output length",
                        "-xoflen 20");
    expect_refused_read("SKEIN-512-XOF", PARAMS(NUMBER("outlen", 65)), 0, "wrong output length",
                        "-xoflen 65");
    expect_refused_read("SKEIN512", NULL, 100, "wrong output length", "SKEIN-512-XOF");
    expect_refused_read("SKEIN512", PARAMS(NUMBER("tree-leaf", 1), NUMBER("tree-height", 2)), 0,
                        "bad tree shape", "all of");
    expect_refused_read("SKEIN512", PARAMS(NUMBER("final-bits", 1)), 0, "wrong input length",
                        "at least one byte");
}

static void bad_parameters(void **state)
{
    const struct {
        const char *name;
        size_t data_first;
        OSSL_PARAM param;
        const char *reason, *advice;
    } cases[] = {
        {"SKEIN512", 1, OCTETS("custom", "x", 1), "too late", "before the data"},
        {"SKEIN512", 1, NUMBER("tree-leaf", 1), "too late", "before the data"},
        {"SKEIN-512-XOF", 1, NUMBER("outlen", 8), "too late", "before the data"},
        {"SKEIN512", 0, NUMBER("tree-leaf", 0), "bad parameter", "from 1 to 255"},
        {"SKEIN512", 0, NUMBER("tree-fanout", 256), "bad parameter", "from 1 to 255"},
        {"SKEIN512", 0, NUMBER("tree-height", 1), "bad parameter", "from 2 to 255"},
        {"SKEIN512", 0, NUMBER("final-bits", 8), "bad parameter", "from 1 to 7"},
        {"SKEIN512", 0, NUMBER("threads", 0), "bad parameter", "from 1"},
        {"SKEIN512", 0, NUMBER("custom", 1), "bad parameter", "octet string"},
        {"SKEIN512", 0, OCTETS("key", "k", 1), "bad parameter", "does not take key"},
        {"SKEIN512", 0, NUMBER("outlen", 64), "bad parameter", "does not take outlen"},
        {"SKEIN-512-XOF", 0, NUMBER("outlen", 0), "bad parameter", "from 1"},
        {"SKEIN-512-XOF", 0, NUMBER("outlen", 1ULL << 61), "bad parameter", "from 1"},
        {"SKEIN-512-256-TREE", 0, NUMBER("tree-leaf", 6), "bad tree shape", "fixed shape"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        EVP_MD_CTX *context = new_digest(cases[i].name, NULL);
        assert_true(EVP_DigestUpdate(context, text, cases[i].data_first));
        assert_false(EVP_MD_CTX_set_params(context, PARAMS(cases[i].param)));
        expect_error(cases[i].reason, cases[i].advice);
        EVP_MD_CTX_free(context);
    }
}

static void hmac_by_definition(const char *name, size_t block, const uint8_t key[20],
                               const uint8_t *in, size_t length, uint8_t *out)
{
    const size_t size = size_of(name);
    uint8_t padded[128 + 128];

    for (int outer = 0; outer <= 1; outer++) {
        for (size_t i = 0; i < block; i++)
            padded[i] = (i < 20 ? key[i] : 0) ^ (outer ? 0x5c : 0x36);
        memcpy(padded + block, outer ? out : in, outer ? size : length);
        digest_of(name, NULL, padded, block + (outer ? size : length), out, size);
    }
}

/* One step of PBKDF2 and of HKDF's extraction is one HMAC. */
static void hmac_hkdf_and_pbkdf2_work(void **state)
{
    static const uint8_t salted[] = "sixteen byte salt\0\0\0\1";
    uint8_t expected[64], actual[64];

    for (const char *const *name = algorithm_names(OSSL_OP_DIGEST); *name; name++) {
        const size_t size = size_of(*name), block = strtoul(*name + strlen("SKEIN-"), NULL, 10) / 8;
        const OSSL_PARAM digest = TEXT("digest", *name);
        if (size > 64 || strstr(*name, "XOF"))
            continue;
        hmac_by_definition(*name, block, text, salted, sizeof salted - 1, expected);
        mac_of("HMAC", PARAMS(digest, OCTETS("key", text, 20)), salted, sizeof salted - 1, actual,
               size);
        expect_same(actual, expected, size, "HMAC over %s", *name);
        derive("HKDF",
               PARAMS(digest, TEXT("mode", "EXTRACT_ONLY"), OCTETS("salt", text, 20),
                      OCTETS("key", salted, sizeof salted - 1)),
               actual, size);
        expect_same(actual, expected, size, "HKDF over %s", *name);
        derive("PBKDF2",
               PARAMS(digest, OCTETS("pass", text, 20), OCTETS("salt", salted, sizeof salted - 5),
                      NUMBER("iter", 1)),
               actual, size);
        expect_same(actual, expected, size, "PBKDF2 over %s", *name);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_split_copy_or_reinit_gives_the_same_digest),
        cmocka_unit_test(names_give_the_sizes),
        cmocka_unit_test(arguments_and_shapes_match_the_mac),
        cmocka_unit_test(final_bits_may_follow_the_data),
        cmocka_unit_test(xof_lengths_are_prefixes),
        cmocka_unit_test(a_plain_final_gives_xoflen_bytes),
        cmocka_unit_test(a_failed_long_read_does_not_lengthen_a_plain_final),
        cmocka_unit_test(a_failed_final_still_gives_the_size),
        cmocka_unit_test(threads_change_no_digest),
        cmocka_unit_test(a_configured_length_is_read_whole),
        cmocka_unit_test(bad_parameters),
        cmocka_unit_test(hmac_hkdf_and_pbkdf2_work),
    };
    return cmocka_run_group_tests(tests, load_seine, unload_seine);
}
