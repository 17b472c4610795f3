/* The papers' vectors and tests/data/computed.txt, at every kernel level. */
#include <stdlib.h>

#include "tests/support/evp.h"
#include "tests/support/records.h"

static void expect_block(const char *name, const char *key_hex, const char *plain_hex,
                         const char *cipher_hex, const OSSL_PARAM *params)
{
    uint8_t key[64], plaintext[64], ciphertext[64];
    const size_t length = from_hex(plaintext, sizeof plaintext, plain_hex);
    struct message message = {name, key, .key_length = from_hex(key, sizeof key, key_hex),
                              .params = params};
    expect_ciphertext(&message, plaintext, length, ciphertext,
                      from_hex(ciphertext, sizeof ciphertext, cipher_hex));
}

static void check_cipher_papers(void)
{
    static const char zeros[] = "00000000000000000000000000000000";
    uint8_t tweak[16];

    expect_block("TWOFISH-128-ECB", zeros, zeros, "9F589F5CF6122C32B6BFEC2F2AE8C35A", NULL);
    expect_block("TWOFISH-192-ECB", "0123456789ABCDEFFEDCBA98765432100011223344556677", zeros,
                 "CFD1D2E5A9BE9CDF501F13B892BD2248", NULL);
    expect_block("TWOFISH-256-ECB",
                 "0123456789ABCDEFFEDCBA987654321000112233445566778899AABBCCDDEEFF", zeros,
                 "37527BE0052334B89F0CFCCAE87CFA20", NULL);
    expect_block("TWINE-80-ECB", "00112233445566778899", "0123456789ABCDEF", "7C1F0F80B1DF9C28",
                 NULL);
    expect_block("TWINE-128-ECB", "00112233445566778899AABBCCDDEEFF", "0123456789ABCDEF",
                 "979FF9B379B5A9B8", NULL);
    /* From the Skein submission. */
    from_hex(tweak, sizeof tweak, "000102030405060708090a0b0c0d0e0f");
    expect_block("THREEFISH-256-ECB",
                 "101112131415161718191a1b1c1d1e1f202122232425262728292a2b2c2d2e2f",
                 "fffefdfcfbfaf9f8f7f6f5f4f3f2f1f0efeeedecebeae9e8e7e6e5e4e3e2e1e0",
                 "e0d091ff0eea8fdfc98192e62ed80ad59d865d08588df476657056b5955e97df",
                 PARAMS(OCTETS("tweak", tweak, sizeof tweak)));
}

/* Appendix C. The messages count down from FF. */
static void check_skein_paper(void)
{
    static const struct {
        const char *name;
        size_t length;
        const char *digest;
    } cases[] = {
        {"SKEIN-256-256", 1, "0B98DCD198EA0E50A7A244C444E25C23DA30C10FC9A1F270A6637F1F34E67ED2"},
        {"SKEIN-256-256", 32, "8D0FA4EF777FD759DFD4044E6F6A5AC3C774AEC943DCFC07927B723B5DBF408B"},
        {"SKEIN-256-256", 64, "DF28E916630D0B44C4A849DC9A02F07A07CB30F732318256B15D865AC4AE162F"},
        {"SKEIN-512-512", 1,
         "71B7BCE6FE6452227B9CED6014249E5BF9A9754C3AD618CCC4E0AAE16B316CC8"
         "CA698D864307ED3E80B6EF1570812AC5272DC409B5A012DF2A579102F340617A"},
        {"SKEIN-512-512", 64,
         "45863BA3BE0C4DFC27E75D358496F4AC9A736A505D9313B42B2F5EADA79FC17F"
         "63861E947AFB1D056AA199575AD3F8C9A3CC1780B5E5FA4CAE050E989876625B"},
        {"SKEIN-1024-1024", 1,
         "E62C05802EA0152407CDD8787FDA9E35703DE862A4FBC119CFF8590AFE79250B"
         "CCC8B3FAF1BD2422AB5C0D263FB2F8AFB3F796F048000381531B6F00D85161BC"
         "0FFF4BEF2486B1EBCD3773FABF50AD4AD5639AF9040E3F29C6C931301BF79832"
         "E9DA09857E831E82EF8B4691C235656515D437D2BDA33BCEC001C67FFDE15BA8"},
    };
    uint8_t message[64], digest[128];

    for (size_t i = 0; i < sizeof message; i++)
        message[i] = (uint8_t)~i;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const size_t size = strlen(cases[i].digest) / 2;
        digest_of(cases[i].name, NULL, message, cases[i].length, digest, size);
        expect_hex(digest, size, cases[i].digest, cases[i].name);
    }
}

/* Every lower-case field is a parameter. */
static void take_params(struct records *records, OSSL_PARAM params[MAX_FIELDS + 1],
                        uint64_t numbers[MAX_FIELDS])
{
    for (size_t i = 0; i < MAX_FIELDS; i++) {
        const char *name = records->fields[i].name;
        if (!name || name[0] < 'a')
            continue;
        numbers[i] = number_of(records, name);
        if (strcmp(name, "size") == 0 || strcmp(name, "iter") == 0)
            *params++ = OSSL_PARAM_construct_uint64(name, &numbers[i]);
        else
            *params++ =
                OCTETS(name, bytes_of(records, name)->bytes, bytes_of(records, name)->length);
    }
    *params = OSSL_PARAM_construct_end();
}

static void check_prng(struct records *records, const char *name)
{
    const struct field *seed = bytes_of(records, "Seed");
    EVP_RAND_CTX *source = new_seed_source(seed->bytes, seed->length),
                 *prng = new_rand(name, source);
    uint8_t out[128];

    assert_true(EVP_RAND_instantiate(prng, 0, 0, NULL, 0, NULL));
    for (int i = 0; i < 2; i++) {
        const struct field *expected = bytes_of(records, i == 0 ? "FirstOutput" : "SecondOutput");
        assert_in_range(expected->length, 1, sizeof out);
        assert_true(EVP_RAND_generate(prng, out, expected->length, 0, 0, NULL, 0));
        expect_same(out, expected->bytes, expected->length, "%s", name);
    }
    EVP_RAND_CTX_free(prng);
    EVP_RAND_CTX_free(source);
}

static void check_computed_record(struct records *records)
{
    const char *name = text_of(records, "Algorithm");
    const struct field *in = bytes_of(records, "Input"), *expected = bytes_of(records, "Output");
    const struct field *key = bytes_of(records, "Key"), *iv = bytes_of(records, "IV");
    static const uint8_t zeros[70000];
    OSSL_PARAM params[MAX_FIELDS + 1];
    uint64_t numbers[MAX_FIELDS];
    uint8_t out[256];

    take_params(records, params, numbers);
    if (strstr(name, "PRNG")) {
        check_prng(records, name);
    } else if (key->bytes) {
        struct message message = {name,
                                  key->bytes,
                                  iv->bytes,
                                  .key_length = key->length,
                                  .iv_length = iv->length,
                                  .params = params};
        expect_ciphertext(&message, in->bytes, in->length, expected->bytes, expected->length);
    } else {
        if (strstr(name, "MAC"))
            mac_of(name, params, in->bytes, in->length, out, expected->length);
        else if (strstr(name, "KDF"))
            derive(name, params, out, expected->length);
        else
            digest_of(name, params, in->bytes ? in->bytes : zeros,
                      in->length + number_of(records, "InputZeroBytes"), out, expected->length);
        expect_same(out, expected->bytes, expected->length, "%s", name);
    }
}

static void check_computed(void)
{
    struct records records = {.file = open_under("SEINE_SOURCE", "tests/data/computed.txt")};
    while (next_record(&records))
        check_computed_record(&records);
    assert_int_equal(records.count, 35);
}

static void cipher_papers(void **state)
{
    at_every_level(check_cipher_papers);
}

static void skein_paper(void **state)
{
    at_every_level(check_skein_paper);
}

static void computed_vectors(void **state)
{
    at_every_level(check_computed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cipher_papers),
        cmocka_unit_test(skein_paper),
        cmocka_unit_test(computed_vectors),
    };
    return cmocka_run_group_tests(tests, load_seine, unload_seine);
}
