/* The MACs and KDFs: streaming, reuse of a context, their definitions, and bad input. */
#include "tests/support/evp.h"
#include "tests/support/macs.h"

static uint8_t key[128], text[3000];

static OSSL_PARAM own_parameter(const char *name)
{
    return mac_option(name) ? OCTETS(mac_option(name), text, 16) : OSSL_PARAM_construct_end();
}

static void any_split_copy_or_reinit_gives_the_same_tag(void **state)
{
    uint8_t expected[128], actual[128];
    size_t written;

    random_fill(key, sizeof key);
    random_fill(text, sizeof text);
    for (const char *const *name = algorithm_names(OSSL_OP_MAC); *name; name++) {
        EVP_MAC_CTX *context = new_mac(*name);
        const size_t size = EVP_MAC_CTX_get_mac_size(context);
        const OSSL_PARAM *params =
            PARAMS(OCTETS("key", key, mac_key_length(*name)), own_parameter(*name));
        assert_true(EVP_MAC_init(context, key, mac_key_length(*name), params + 1));
        assert_true(EVP_MAC_update(context, text, 9));

        for (size_t turn = 0; turn < 30; turn++) {
            const size_t length = turn < 3 ? turn * size : random_below(sizeof text);
            mac_of(*name, params, text, length, expected, size);
            /* Init keeps the key and the parameters. */
            assert_true(EVP_MAC_init(context, NULL, 0, NULL));
            for (size_t done = 0, piece; done < length; done += piece) {
                EVP_MAC_CTX *copy = EVP_MAC_CTX_dup(context);
                EVP_MAC_CTX_free(context);
                context = copy;
                piece = random_below(length - done + 1);
                assert_true(EVP_MAC_update(context, text + done, piece));
            }
            assert_true(EVP_MAC_final(context, actual, &written, sizeof actual));
            expect_same(actual, expected, size, "%s of %zu bytes", *name, length);
        }
        mac_of(*name, PARAMS(params[0]), text, 0, actual, size);
        mac_of(*name, params, text, 0, expected, size);
        assert_int_equal(memcmp(actual, expected, size) != 0, mac_option(*name) != NULL);
        EVP_MAC_CTX_free(context);
    }
}

static void final_bits_return_to_zero(void **state)
{
    EVP_MAC_CTX *context = new_mac("SKEIN-256-MAC");
    uint8_t expected[32], actual[32];
    size_t written;

    mac_of("SKEIN-256-MAC", PARAMS(OCTETS("key", key, 5)), text, 7, expected, 32);
    for (int again = 0; again <= 1; again++) {
        assert_true(EVP_MAC_init(context, key, 5, again ? NULL : PARAMS(NUMBER("final-bits", 2))));
        assert_true(EVP_MAC_update(context, text, 7) &&
                    EVP_MAC_final(context, actual, &written, 32));
        assert_int_equal(memcmp(actual, expected, 32) == 0, again);
    }
    EVP_MAC_CTX_free(context);
}

static void mac_refusals(void **state)
{
    uint8_t tag[128];
    size_t written;

    for (const char *const *name = algorithm_names(OSSL_OP_MAC); *name; name++) {
        EVP_MAC_CTX *context = new_mac(*name);
        const char *late = mac_option(*name) ? mac_option(*name) : "key";

        assert_false(EVP_MAC_init(context, NULL, 0, NULL));
        expect_error("no key set", "");
        assert_false(EVP_MAC_init(context, key, mac_key_length(*name), PARAMS(NUMBER("size", 0))));
        expect_error("bad parameter", "size");
        assert_false(EVP_MAC_init(context, key, mac_key_length(*name),
                                  PARAMS(NUMBER("size", UINT64_MAX / 8 + 1))));
        expect_error("bad parameter", "size");
        assert_false(
            EVP_MAC_init(context, key, mac_key_length(*name), PARAMS(OCTETS("iv", text, 12))));
        expect_error("bad parameter", "does not take iv");
        assert_int_equal(EVP_MAC_init(context, key, 17, NULL), !strstr(*name, "CMAC"));
        if (strstr(*name, "CMAC"))
            expect_error("wrong key length", "not 17");

        assert_int_equal(EVP_MAC_CTX_set_params(context, PARAMS(OCTETS("tweak", text, 16))),
                         strstr(*name, "THREEFISH") != NULL);
        ERR_clear_error();

        assert_true(EVP_MAC_init(context, key, mac_key_length(*name), NULL) &&
                    EVP_MAC_update(context, text, 1));
        assert_false(EVP_MAC_CTX_set_params(context, PARAMS(OCTETS(late, text, 16))));
        expect_error("too late", "before the data");
        assert_true(EVP_MAC_final(context, tag, &written, sizeof tag));
        assert_false(EVP_MAC_update(context, text, 1));
        expect_error("wrong order", "initialize");
        EVP_MAC_CTX_free(context);
    }
}

static void expect_tag_of_text(EVP_MAC_CTX *context, const char *name, OSSL_PARAM secret)
{
    const size_t size = EVP_MAC_CTX_get_mac_size(context);
    uint8_t expected[128], actual[128];

    mac_of(name, PARAMS(secret), text, 200, expected, size);
    assert_true(EVP_MAC_update(context, text, 200) && EVP_MAC_final(context, actual, NULL, size));
    expect_same(actual, expected, size, "%s", name);
}

static void a_new_key_after_final_starts_a_message(void **state)
{
    for (const char *const *name = algorithm_names(OSSL_OP_MAC); *name; name++) {
        EVP_MAC_CTX *context = new_mac(*name);
        for (size_t turn = 0; turn < 3; turn++) {
            const OSSL_PARAM secret = OCTETS("key", text + turn, mac_key_length(*name));
            assert_true(EVP_MAC_CTX_set_params(context, PARAMS(secret)));
            expect_tag_of_text(context, *name, secret);
        }
        EVP_MAC_CTX_free(context);
    }
}

static void a_failed_init_leaves_no_old_key(void **state)
{
    for (const char *const *name = algorithm_names(OSSL_OP_MAC); *name; name++) {
        EVP_MAC_CTX *context = new_mac(*name);
        const size_t length = mac_key_length(*name);

        assert_true(EVP_MAC_init(context, key, length, NULL));
        assert_false(EVP_MAC_init(context, text, length, PARAMS(NUMBER("size", 0))));
        assert_false(EVP_MAC_update(context, text, 1));
        assert_true(EVP_MAC_init(context, NULL, 0, NULL));
        expect_tag_of_text(context, *name, OCTETS("key", text, length));

        assert_false(EVP_MAC_init(context, NULL, 0, PARAMS(NUMBER("key", 1))));
        assert_false(EVP_MAC_init(context, NULL, 0, NULL));
        expect_error("no key set", "");
        EVP_MAC_CTX_free(context);
    }
}

static void compare_with_default_cmac(void)
{
    static const char *const ciphers[] = {"TWOFISH-128", "TWOFISH-192", "TWOFISH-256", "TWINE-80",
                                          "TWINE-128"};
    uint8_t expected[16], actual[16];
    char name[32], cbc[32];

    for (size_t i = 0; i < COUNT_OF(ciphers); i++) {
        const size_t size = strstr(ciphers[i], "TWINE") ? 8 : 16;
        const OSSL_PARAM secret = OCTETS("key", key, mac_key_length(ciphers[i]));
        (void)snprintf(name, sizeof name, "%s-CMAC", ciphers[i]);
        (void)snprintf(cbc, sizeof cbc, "%s-CBC", ciphers[i]);
        for (size_t length = 0; length < sizeof text; length += length < 50 ? 1 : length) {
            random_fill(key, sizeof key);
            mac_of("CMAC", PARAMS(TEXT("cipher", cbc), secret), text, length, expected, size);
            mac_of(name, PARAMS(secret), text, length, actual, size);
            expect_same(actual, expected, size, "%s of %zu bytes", name, length);
        }
    }
}

static void cmacs_equal_the_default_providers(void **state)
{
    at_every_level(compare_with_default_cmac);
}

/* The manual warns of this. Newer hosts refuse any mode but CBC. */
static void the_default_cmac_over_ecb_or_lrw_covers_one_block(void **state)
{
    static const char *const names[] = {"TWOFISH-256-ECB", "TWOFISH-128-LRW"};
    uint8_t messages[2][48] = {{0}, {1, [31] = 1}}, tags[2][16];

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const OSSL_PARAM *params = PARAMS(TEXT("cipher", names[i]), OCTETS("key", key, 32));
        EVP_MAC_CTX *context = new_mac("CMAC");
        const bool is_accepted = EVP_MAC_init(context, NULL, 0, params);
        EVP_MAC_CTX_free(context);
        ERR_clear_error();
        if (!is_accepted)
            skip();
        for (size_t j = 0; j < 2; j++)
            mac_of("CMAC", params, messages[j], sizeof messages[j], tags[j], sizeof tags[j]);
        expect_same(tags[0], tags[1], sizeof tags[0], "CMAC over %s", names[i]);
    }
}

static int set_on_mac(void *context, const OSSL_PARAM *params)
{
    return EVP_MAC_CTX_set_params(context, params);
}

static int set_on_kdf(void *context, const OSSL_PARAM *params)
{
    return EVP_KDF_CTX_set_params(context, params);
}

static void expect_no_input_is_ignored(int (*set)(void *, const OSSL_PARAM *), void *context)
{
    static const char *const inputs[] = {"label",  "seed", "secret", "data",
                                         "prefix", "ukm",  "ad",     "made-up"};
    void *pointer = text;

    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        assert_false(set(context, PARAMS(OCTETS(inputs[i], text, 3))));
        expect_error("bad parameter", inputs[i]);
        assert_false(set(context, PARAMS(OSSL_PARAM_construct_octet_ptr(inputs[i], &pointer, 3))));
        expect_error("bad parameter", inputs[i]);
    }
    /* What OpenSSL passes unasked, and what is no input. */
    assert_true(
        set(context, PARAMS(TEXT("digest", "SHA256"), TEXT("cipher", "AES-256-CTR"),
                            TEXT("properties", ""), NUMBER("xof", 1), OCTETS("label", "", 0))));
}

static void an_input_counts_or_fails(void **state)
{
    for (const char *const *name = algorithm_names(OSSL_OP_MAC); *name; name++) {
        EVP_MAC_CTX *context = new_mac(*name);
        expect_no_input_is_ignored(set_on_mac, context);
        EVP_MAC_CTX_free(context);
    }
    for (const char *const *name = algorithm_names(OSSL_OP_KDF); *name; name++) {
        EVP_KDF_CTX *context = new_kdf(*name);
        expect_no_input_is_ignored(set_on_kdf, context);
        EVP_KDF_CTX_free(context);
    }
}

static void kdf_is_a_mac_of_nothing(void **state)
{
    EVP_KDF_CTX *context = new_kdf("SKEIN-1024-KDF");
    const OSSL_PARAM secret = OCTETS("key", key, 33);
    uint8_t expected[2000], actual[2000];

    assert_int_equal(EVP_KDF_CTX_set_params(
                         context, PARAMS(secret, OCTETS("info", "ab", 2), OCTETS("info", "c", 1))),
                     1);
    for (size_t length = 1; length <= sizeof expected; length *= 11) {
        EVP_KDF_CTX *copy = EVP_KDF_CTX_dup(context);
        mac_of("SKEIN-1024-MAC", PARAMS(secret, OCTETS("key-id", "abc", 3), NUMBER("size", length)),
               text, 0, expected, length);
        assert_int_equal(EVP_KDF_derive(length % 4 == 1 ? copy : context, actual, length, NULL), 1);
        expect_same(actual, expected, length, "%zu bytes", length);
        EVP_KDF_CTX_free(copy);
    }
    EVP_KDF_CTX_reset(context);
    assert_int_equal(EVP_KDF_derive(context, actual, 32, NULL), 0);
    expect_error("no key set", "set key");
    EVP_KDF_CTX_free(context);
}

static void pbkdf_is_a_tree_mac_of_the_repeated_salt(void **state)
{
    static const size_t cases[][2] = {{8, 1}, {13, 5000}, {4097, 9}, {17000, 2}};
    static uint8_t repeated[65000];
    uint8_t expected[40], actual[40];

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const size_t salt = cases[i][0], total = salt * cases[i][1];
        random_fill(repeated, salt);
        for (size_t at = salt; at < total; at++)
            repeated[at] = repeated[at - salt];
        mac_of("SKEIN-512-MAC",
               PARAMS(OCTETS("key", key, i), NUMBER("size", 40), NUMBER("tree-leaf", 1),
                      NUMBER("tree-fanout", 1), NUMBER("tree-height", 255)),
               repeated, total, expected, 40);
        derive("SKEIN-512-PBKDF",
               PARAMS(OCTETS("pass", key, i), OCTETS("salt", repeated, salt),
                      NUMBER("iter", cases[i][1])),
               actual, 40);
        expect_same(actual, expected, 40, "a salt of %zu bytes", salt);
    }
}

static void kdf_refusals(void **state)
{
    const OSSL_PARAM pass = OCTETS("pass", key, 4), salt = OCTETS("salt", text, 8),
                     iter = NUMBER("iter", 1);
    const struct {
        const char *name;
        const OSSL_PARAM *params;
        size_t length;
        const char *reason, *advice;
    } cases[] = {
        {"SKEIN-512-KDF", PARAMS(OCTETS("key", "", 0)), 32, "wrong key length", "not empty"},
        {"SKEIN-512-KDF", PARAMS(OCTETS("key", key, 8)), 0, "wrong output length", "at least 1"},
        {"SKEIN-512-KDF", PARAMS(OCTETS("key", key, 8), salt), 32, "bad parameter", "use nonce"},
        {"SKEIN-512-PBKDF", PARAMS(salt, iter), 32, "no key set", "set pass"},
        {"SKEIN-512-PBKDF", PARAMS(pass, iter), 32, "missing parameter", "set salt"},
        {"SKEIN-512-PBKDF", PARAMS(pass, salt), 32, "missing parameter", "set iter"},
        {"SKEIN-512-PBKDF", PARAMS(pass, iter, OCTETS("salt", text, 7)), 32, "bad parameter",
         "at least 8"},
        {"SKEIN-512-PBKDF", PARAMS(pass, salt, NUMBER("iter", 0)), 32, "bad parameter", "from 1"},
        {"SKEIN-512-PBKDF", PARAMS(pass, salt, NUMBER("iter", 1ULL << 61)), 32, "too much data",
         "2^64"},
        {"SKEIN-512-PBKDF", PARAMS(pass, salt, iter, NUMBER("tree-leaf", 2)), 32, "bad tree shape",
         "fixed"},
    };
    uint8_t out[32];

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        EVP_KDF_CTX *context = new_kdf(cases[i].name);
        assert_int_equal(EVP_KDF_derive(context, out, cases[i].length, cases[i].params), 0);
        expect_error(cases[i].reason, cases[i].advice);
        EVP_KDF_CTX_free(context);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_split_copy_or_reinit_gives_the_same_tag),
        cmocka_unit_test(final_bits_return_to_zero),
        cmocka_unit_test(mac_refusals),
        cmocka_unit_test(a_new_key_after_final_starts_a_message),
        cmocka_unit_test(a_failed_init_leaves_no_old_key),
        cmocka_unit_test(cmacs_equal_the_default_providers),
        cmocka_unit_test(the_default_cmac_over_ecb_or_lrw_covers_one_block),
        cmocka_unit_test(an_input_counts_or_fails),
        cmocka_unit_test(kdf_is_a_mac_of_nothing),
        cmocka_unit_test(pbkdf_is_a_tree_mac_of_the_repeated_salt),
        cmocka_unit_test(kdf_refusals),
    };
    return cmocka_run_group_tests(tests, load_seine, unload_seine);
}
