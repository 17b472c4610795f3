/* Squeezing and EVP_SKEY, which OpenSSL has from 3.3 and 3.5. */
#include "tests/support/sample.h"

#ifdef OSSL_OP_SKEYMGMT

static void squeezing_continues_the_output(void **state)
{
    uint8_t expected[5000], actual[5000];
    EVP_MD_CTX *context = new_digest("SKEIN-512-XOF", NULL);

    digest_of("SKEIN-512-XOF", NULL, (const uint8_t *)"abc", 3, expected, sizeof expected);
    assert_true(EVP_DigestUpdate(context, "abc", 3));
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
        const size_t size = EVP_MAC_CTX_get_mac_size(context);
        EVP_SKEY *key = import_key(bytes, size);

        mac_of(*name, PARAMS(OCTETS("key", bytes, size)), bytes, 0, expected, size);
        assert_true(EVP_MAC_init_SKEY(context, key, NULL) &&
                    EVP_MAC_final(context, actual, &written, size));
        expect_same(actual, expected, size, "%s", *name);
        assert_true(EVP_SKEY_get0_raw_key(key, &exported, &written) && written == size);
        expect_same(exported, bytes, size, "the exported key");
        EVP_SKEY_free(key);
        EVP_MAC_CTX_free(context);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(squeezing_continues_the_output),
        cmocka_unit_test(ciphers_take_an_skey),
        cmocka_unit_test(macs_take_an_skey),
    };
    return cmocka_run_group_tests(tests, load_seine, unload_seine);
}

#else

int main(void)
{
    return EXIT_SKIP;
}

#endif
