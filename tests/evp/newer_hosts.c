/* Squeezing, EVP_SKEY and serialized digests, which OpenSSL has from 3.3, 3.5 and 4.0. */
#include "tests/support/macs.h"
#include "tests/support/sample.h"

#ifdef OSSL_OP_SKEYMGMT

static void squeezing_continues_the_output(void **state)
{
    uint8_t expected[5000], actual[5000];
    EVP_MD_CTX *context = new_digest("SKEIN-512-XOF", NULL);

    digest_of("SKEIN-512-XOF", NULL, (const uint8_t *)"abc", 3, expected, sizeof expected);
    /* As with SHAKE, squeezing nothing does not end the message. */
    assert_true(EVP_DigestUpdate(context, "a", 1) && EVP_DigestSqueeze(context, actual, 0));
    assert_true(EVP_DigestUpdate(context, "bc", 2));
    for (size_t done = 0, piece; done < sizeof actual; done += piece) {
        piece = 1 + random_below(sizeof actual - done);
        assert_true(EVP_DigestSqueeze(context, actual + done, piece));
    }
    expect_same(actual, expected, sizeof expected, "squeezed");
    assert_false(EVP_DigestUpdate(context, "x", 1));
    expect_error("wrong order", "");
    EVP_MD_CTX_free(context);

    context = new_digest("SKEIN-1024-1024", NULL);
    assert_false(EVP_DigestSqueeze(context, actual, 64));
    expect_error("wrong output length", "128");
    EVP_MD_CTX_free(context);
}

static EVP_SKEY *import_key(uint8_t *key, size_t length)
{
    EVP_SKEY *imported = EVP_SKEY_import_raw_key(library, "SEINE-SECRET", key, length, NULL);
    assert_non_null(imported);
    return imported;
}

static void ciphers_take_an_skey(void **state)
{
    static const char *const names[] = {"TWOFISH-256-CTR", "TWINE-80-OFB", "THREEFISH-1024-CTR",
                                        "SKEIN-512-STREAM"};
    uint8_t text[100] = {0}, expected[100], actual[100];
    struct sample sample;
    int written;

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        sample_init(&sample, names[i]);
        EVP_SKEY *key = import_key(sample.key, sample.message.key_length),
                 *short_key = import_key(sample.key, 9);
        EVP_CIPHER_CTX *context = new_cipher(names[i], true);

        assert_int_equal(run_message(&sample.message, true, expected, text, sizeof text),
                         sizeof text);
        assert_true(
            EVP_CipherInit_SKEY(context, NULL, key, sample.iv, sample.message.iv_length, 1, NULL));
        assert_true(EVP_CipherUpdate(context, actual, &written, text, sizeof text));
        expect_same(actual, expected, sizeof expected, "%s", names[i]);
        assert_false(EVP_CipherInit_SKEY(context, NULL, short_key, sample.iv,
                                         sample.message.iv_length, 1, NULL));
        expect_error("wrong key length", "not 9");
        EVP_CIPHER_CTX_free(context);
        EVP_SKEY_free(key);
        EVP_SKEY_free(short_key);
    }
}

static void macs_take_an_skey(void **state)
{
    uint8_t bytes[128] = {7}, expected[128], actual[128];
    const uint8_t *exported;
    size_t written;

    for (const char *const *name = algorithm_names(OSSL_OP_MAC); *name; name++) {
        EVP_MAC_CTX *context = new_mac(*name);
        const size_t size = EVP_MAC_CTX_get_mac_size(context), length = mac_key_length(*name);
        EVP_SKEY *key = import_key(bytes, length);

        mac_of(*name, PARAMS(OCTETS("key", bytes, length)), bytes, 0, expected, size);
        assert_true(EVP_MAC_init_SKEY(context, key, NULL) &&
                    EVP_MAC_final(context, actual, &written, size));
        expect_same(actual, expected, size, "%s", *name);
        assert_true(EVP_SKEY_get0_raw_key(key, &exported, &written) && written == length);
        expect_same(exported, bytes, length, "the exported key");
        EVP_SKEY_free(key);
        EVP_MAC_CTX_free(context);
    }
}

#if OPENSSL_VERSION_PREREQ(4, 0)

enum {
    SAVED_BYTES = 304
};

/* Frees the context, and returns a new one that has only its serialized state. */
static EVP_MD_CTX *through_bytes(EVP_MD_CTX *context, const char *name)
{
    EVP_MD_CTX *restored = new_digest(name, NULL);
    uint8_t saved[SAVED_BYTES];
    size_t length = 0;

    assert_true(EVP_MD_CTX_serialize(context, NULL, &length) && length == sizeof saved);
    assert_true(EVP_MD_CTX_serialize(context, saved, &length) && length == sizeof saved);
    assert_true(EVP_MD_CTX_deserialize(restored, saved, length));
    EVP_MD_CTX_free(context);
    return restored;
}

static void a_serialized_digest_goes_on(void **state)
{
    uint8_t text[300], expected[300], actual[300];

    random_fill(text, sizeof text);
    for (const char *const *name = algorithm_names(OSSL_OP_DIGEST); *name; name++) {
        const bool is_xof = strstr(*name, "XOF");
        const OSSL_PARAM *params =
            PARAMS(NUMBER("outlen", 300), OCTETS("custom", "x", 1), NUMBER("final-bits", 5));
        const size_t size = is_xof ? 300 : strtoul(strrchr(*name, '-') + 1, NULL, 10) / 8;
        if (strstr(*name, "TREE"))
            continue;
        EVP_MD_CTX *context = new_digest(*name, params + !is_xof);
        digest_of(*name, params + !is_xof, text, sizeof text, expected, size);
        for (size_t i = 0; i < sizeof text; i++) {
            context = through_bytes(context, *name);
            assert_true(EVP_DigestUpdate(context, text + i, 1));
        }
        finish_digest(context, actual, size);
        expect_same(actual, expected, size, "%s", *name);
        EVP_MD_CTX_free(context);
    }

    EVP_MD_CTX *context = new_digest("SKEIN-256-XOF", NULL);
    digest_of("SKEIN-256-XOF", NULL, text, 0, expected, sizeof expected);
    for (size_t i = 0; i < sizeof actual; i += 20) {
        assert_true(EVP_DigestSqueeze(context, actual + i, 20));
        context = through_bytes(context, "SKEIN-256-XOF");
    }
    expect_same(actual, expected, sizeof actual, "squeezed");
    EVP_MD_CTX_free(context);
}

/* The chaining value is the paper's IV for Skein-256-256. */
static void the_serialized_form_is_frozen(void **state)
{
    EVP_MD_CTX *context = new_digest("SKEIN256", NULL);
    uint8_t expected[SAVED_BYTES] = {"SKEIN-256-256"}, actual[SAVED_BYTES];
    size_t length = sizeof actual;

    from_hex(expected + 32, 48,
             "0001000000000000 0300000000000000"
             "49b448d060a89dfc 33d8a79f4766ca2f 0f84566689c33bb3 69dae8fd20e9546a");
    from_hex(expected + 176, 3, "616263");
    assert_true(EVP_DigestUpdate(context, "abc", 3) &&
                EVP_MD_CTX_serialize(context, actual, &length));
    expect_same(actual, expected, sizeof expected, "the state");
    EVP_MD_CTX_free(context);
}

static void serializing_refusals(void **state)
{
    static const size_t checked_bytes[] = {0, 13, 30, 31, 32, 39};
    EVP_MD_CTX *context = new_digest("SKEIN512", NULL),
               *tree = new_digest("SKEIN-512-512-TREE", NULL);
    uint8_t saved[SAVED_BYTES];
    size_t length = sizeof saved - 1;

    assert_false(EVP_MD_CTX_serialize(context, saved, &length));
    expect_error("too small", "304");
    length++;
    assert_false(EVP_MD_CTX_serialize(tree, saved, &length));
    expect_error("bad tree shape", "cannot be serialized");
    assert_true(EVP_MD_CTX_serialize(context, saved, &length));
    assert_true(EVP_MD_CTX_set_params(context, PARAMS(OCTETS("custom", "x", 1))));

    assert_false(EVP_MD_CTX_deserialize(context, saved, length - 1));
    expect_error("bad parameter", "no serialized state");
    for (size_t i = 0; i < COUNT_OF(checked_bytes); i++) {
        saved[checked_bytes[i]] ^= 8;
        assert_false(EVP_MD_CTX_deserialize(context, saved, length));
        expect_error("bad parameter", "no serialized state");
        saved[checked_bytes[i]] ^= 8;
    }
    EVP_MD_CTX_free(context);
    EVP_MD_CTX_free(tree);
}

#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(squeezing_continues_the_output),
        cmocka_unit_test(ciphers_take_an_skey),
        cmocka_unit_test(macs_take_an_skey),
#if OPENSSL_VERSION_PREREQ(4, 0)
        cmocka_unit_test(a_serialized_digest_goes_on),
        cmocka_unit_test(the_serialized_form_is_frozen),
        cmocka_unit_test(serializing_refusals),
#endif
    };
    return cmocka_run_group_tests(tests, load_seine, unload_seine);
}

#else

int main(void)
{
    return EXIT_SKIP;
}

#endif
