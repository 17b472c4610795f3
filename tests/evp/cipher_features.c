/* The ciphers' names and parameters, and the default provider's constructions over them. */
#include "tests/support/sample.h"

static const uint8_t zeros[1024];

static void aliases(void **state)
{
    static const char *const pairs[][2] = {
        {"TWOFISH128", "TWOFISH-128-CBC"},
        {"twofish192", "TWOFISH-192-CBC"},
        {"TWOFISH256", "TWOFISH-256-CBC"},
        {"1.3.6.1.4.1.25258.3.3", "TWOFISH-256-CBC"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        EVP_CIPHER *cipher = EVP_CIPHER_fetch(library, pairs[i][0], "provider=seine");
        assert_true(cipher && EVP_CIPHER_is_a(cipher, pairs[i][1]));
        EVP_CIPHER_free(cipher);
    }
    assert_null(EVP_CIPHER_fetch(library, "TWOFISH", NULL));
    ERR_clear_error();
}

/* Each variant is CBC over the zero-padded text, with the last two blocks cut and ordered. */
static void ciphertext_stealing_variants(void **state)
{
    uint8_t plaintext[64], cbc[64], expected[64];
    struct sample sample;

    sample_init(&sample, "TWOFISH-192-CBC-CTS");
    struct message unpadded = {"TWOFISH-192-CBC", sample.key, sample.iv, .key_length = 24,
                               .iv_length = 16};
    for (size_t length = 16; length <= 64; length++) {
        const size_t whole = (length + 15) / 16 * 16, partial = length + 16 - whole;
        memset(plaintext, 0, sizeof plaintext);
        random_fill(plaintext, length);
        assert_int_equal(run_message(&unpadded, true, cbc, plaintext, whole), whole);
        for (int variant = '1'; variant <= '3'; variant++) {
            const bool swaps = variant == '3' || (variant == '2' && partial < 16);
            char name[] = {'c', 's', (char)variant, '\0'};
            memcpy(expected, cbc, whole);
            if (whole > 16) {
                memcpy(expected + whole - 32 + (swaps ? 0 : partial), cbc + whole - 16, 16);
                memcpy(expected + whole - 32 + (swaps ? 16 : 0), cbc + whole - 32, partial);
            }
            sample.message.params = PARAMS(TEXT("cts_mode", name));
            expect_ciphertext(&sample.message, plaintext, length, expected, length);
        }
    }
}

/* The second block under a new tweak is what a context with that tweak makes of it. */
static void tweak_changes_between_blocks(void **state)
{
    static const char *const names[] = {"THREEFISH-256-ECB",  "THREEFISH-256-CBC",
                                        "THREEFISH-512-CFB",  "THREEFISH-512-OFB",
                                        "THREEFISH-1024-CTR", "THREEFISH-256-CFB8"};
    uint8_t tweak[16], out[128], expected[128];
    struct sample sample;
    int written;

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        sample_init(&sample, names[i]);
        random_fill(tweak, sizeof tweak);
        sample.message.iv_length = sample.message.iv ? sample.block : 0;
        EVP_CIPHER_CTX *context = start_message(&sample.message, true, 0);
        assert_true(EVP_CipherUpdate(context, out, &written, zeros, (int)sample.block));
        assert_true(EVP_CIPHER_CTX_get_updated_iv(context, sample.iv, sample.message.iv_length));
        sample.message.params = PARAMS(OCTETS("tweak", tweak, sizeof tweak));
        assert_true(EVP_CIPHER_CTX_set_params(context, sample.message.params));
        assert_true(EVP_CipherUpdate(context, out, &written, zeros, (int)sample.block));
        assert_int_equal(run_message(&sample.message, true, expected, zeros, sample.block),
                         sample.block);
        expect_same(out, expected, sample.block, "%s", names[i]);

        /* It outlasts a new key. */
        assert_true(EVP_CipherInit_ex2(context, NULL, sample.key, sample.iv, 1, NULL));
        assert_true(EVP_CipherUpdate(context, out, &written, zeros, (int)sample.block));
        expect_same(out, expected, sample.block, "%s after init", names[i]);
        EVP_CIPHER_CTX_free(context);
    }
}

/* One XTS block, built from ECB under the same family key. */
static void family_key_covers_both_halves(void **state)
{
    uint8_t family[32], tweak[16], block[16];
    const OSSL_PARAM *params = PARAMS(OCTETS("family-key", family, sizeof family));
    struct sample sample;

    random_fill(family, sizeof family);
    sample_init(&sample, "TWOFISH-192-XTS");
    struct message ecb = {"TWOFISH-192-ECB", sample.key + 24, .key_length = 24, .params = params};
    assert_int_equal(run_message(&ecb, true, tweak, sample.iv, 16), 16);
    ecb.key = sample.key;
    assert_int_equal(run_message(&ecb, true, block, tweak, 16), 16);
    xor_bytes(block, block, tweak, 16);
    sample.message.params = params;
    expect_ciphertext(&sample.message, zeros, 16, block, 16);
}

/* Also past 2^32 blocks, and with every length of key and IV. */
static void stream_seeks(void **state)
{
    static const char *const names[] = {"SKEIN-256-STREAM", "SKEIN-512-STREAM",
                                        "SKEIN-1024-STREAM"};
    uint8_t whole[sizeof zeros], piece[300];
    struct sample sample;
    int written;

    for (size_t turn = 0; turn < 4 * COUNT_OF(names); turn++) {
        const uint64_t base = turn % 2 ? (1ULL << 38) - 500 : 0;
        sample_init(&sample, names[turn % COUNT_OF(names)]);
        sample.message.key_length = 16 + random_below(113);
        sample.message.iv_length = turn < 3 ? 64 * turn : random_below(129);
        sample.message.params = PARAMS(OCTETS("custom", "seek", 4), NUMBER("offset", base));
        assert_int_equal(run_message(&sample.message, true, whole, zeros, sizeof zeros),
                         sizeof zeros);

        EVP_CIPHER_CTX *context = start_message(&sample.message, true, 0);
        for (int seeks = 0; seeks < 20; seeks++) {
            const size_t at = random_below(sizeof whole - sizeof piece),
                         length = 1 + random_below(sizeof piece);
            assert_true(EVP_CIPHER_CTX_set_params(context, PARAMS(NUMBER("offset", base + at))));
            assert_true(EVP_CipherUpdate(context, piece, &written, zeros, (int)length));
            expect_same(piece, whole + at, length, "%s at %zu", sample.message.name, at);
        }
        /* Init keeps `custom`, and returns to offset zero. */
        assert_true(EVP_CipherInit_ex2(context, NULL, NULL, NULL, 0, NULL));
        assert_true(EVP_CipherUpdate(context, piece, &written, zeros, 64));
        assert_int_equal(memcmp(piece, whole, 64) == 0, base == 0);
        assert_true(EVP_CIPHER_CTX_set_params(context, PARAMS(NUMBER("offset", (1ULL << 61) - 2))));
        assert_false(EVP_CipherUpdate(context, piece, &written, zeros, 2));
        expect_error("too much data", "2^61");
        EVP_CIPHER_CTX_free(context);
    }
}

/* EAX by its definition, from the default provider's CMAC and Seine's CTR. */
static void check_eax_from_cmac(const char *eax, const char *cbc, const char *ctr,
                                size_t nonce_length)
{
    uint8_t prefixed[16 + 1000], macs[3][16], nonce[1000], expected[100 + 16];
    struct sample sample;

    sample_init(&sample, eax);
    random_fill(nonce, sizeof nonce);
    sample.message.iv = nonce;
    sample.message.iv_length = nonce_length;
    const size_t block = sample.block, lengths[3] = {nonce_length, sample.message.aad_length, 100};
    const uint8_t *parts[3] = {nonce, sample.aad, expected};
    struct message counter = {ctr, sample.key, macs[0], .key_length = sample.message.key_length,
                              .iv_length = block};

    for (size_t i = 0; i < 3; i++) {
        memset(prefixed, 0, block);
        prefixed[block - 1] = (uint8_t)i;
        memcpy(prefixed + block, parts[i], lengths[i]);
        mac_of("CMAC", PARAMS(TEXT("cipher", cbc), OCTETS("key", sample.key, counter.key_length)),
               prefixed, block + lengths[i], macs[i], block);
        assert_int_equal(run_message(&counter, true, expected, zeros, 100), 100);
    }
    xor_bytes(expected + 100, macs[0], macs[1], block);
    xor_bytes(expected + 100, expected + 100, macs[2], block);
    expect_ciphertext(&sample.message, zeros, 100, expected, 100 + block);
}

static void default_providers_cmac_agrees_with_eax(void **state)
{
    static const size_t nonce_lengths[] = {0, 8, 16, 129, 1000};
    for (size_t i = 0; i < COUNT_OF(nonce_lengths); i++) {
        check_eax_from_cmac("TWOFISH-256-EAX", "TWOFISH-256-CBC", "TWOFISH-256-CTR",
                            nonce_lengths[i]);
        check_eax_from_cmac("TWINE-80-EAX", "TWINE-80-CBC", "TWINE-80-CTR", nonce_lengths[i]);
        check_eax_from_cmac("TWINE-128-EAX", "TWINE-128-CBC", "TWINE-128-CTR", nonce_lengths[i]);
    }
}

static void default_providers_gmac_agrees_with_gcm(void **state)
{
    struct sample sample;
    uint8_t tag[16];

    sample_init(&sample, "TWOFISH-192-GCM");
    mac_of("GMAC",
           PARAMS(TEXT("cipher", sample.message.name), OCTETS("key", sample.key, 24),
                  OCTETS("iv", sample.iv, 12)),
           sample.aad, sample.message.aad_length, tag, sizeof tag);
    expect_ciphertext(&sample.message, zeros, 0, tag, sizeof tag);
}

/* Every mode over TWINE, from its definition and ECB. No other library has them. */
static void twine_modes_follow_their_definitions(void **state)
{
    static const char *const names[] = {"TWINE-80-CBC", "TWINE-80-CFB", "TWINE-80-OFB",
                                        "TWINE-80-CFB8"};
    uint8_t plaintext[800], expected[sizeof plaintext], feedback[8], block[8];
    struct sample sample;

    for (size_t mode = 0; mode < COUNT_OF(names); mode++) {
        const size_t step = mode == 3 ? 1 : 8;
        sample_init(&sample, names[mode]);
        struct message ecb = {"TWINE-80-ECB", sample.key, .key_length = 10};
        random_fill(plaintext, sizeof plaintext);
        memcpy(feedback, sample.iv, 8);
        for (size_t at = 0; at < sizeof plaintext; at += step) {
            xor_bytes(block, feedback, mode == 0 ? plaintext + at : zeros, 8);
            assert_int_equal(run_message(&ecb, true, block, block, 8), 8);
            xor_bytes(expected + at, block, mode == 0 ? zeros : plaintext + at, step);
            memmove(feedback, feedback + step, 8 - step);
            memcpy(feedback + 8 - step, mode == 2 ? block : expected + at, step);
        }
        sample.message.padded = false;
        expect_ciphertext(&sample.message, plaintext, sizeof plaintext, expected, sizeof expected);
    }
}

/* EVP_Cipher(), which for an AEAD finishes on a NULL input. */
static void one_shot_calls(void **state)
{
    uint8_t out[256], expected[256], tag[16];
    struct sample sample;

    for (const char *const *name = algorithm_names(OSSL_OP_CIPHER); *name; name++) {
        sample_init(&sample, *name);
        if (sample.wraps)
            continue;
        struct message *message = &sample.message;
        const size_t length = message->tag_length ? 101 : 128;
        message->padded = false;
        assert_int_equal(run_message(message, true, expected, zeros, length), length);
        EVP_CIPHER_CTX *context = start_message(message, true, length);
        assert_int_equal(EVP_Cipher(context, out, zeros, (unsigned)length), length);
        expect_same(out, expected, length, "%s", *name);
        if (message->tag_length) {
            assert_true(EVP_Cipher(context, NULL, NULL, 0) >= 0);
            assert_int_equal(
                EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, (int)message->tag_length, tag),
                1);
            expect_same(tag, message->tag, message->tag_length, "%s's tag", *name);
        }
        EVP_CIPHER_CTX_free(context);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(aliases),
        cmocka_unit_test(ciphertext_stealing_variants),
        cmocka_unit_test(tweak_changes_between_blocks),
        cmocka_unit_test(family_key_covers_both_halves),
        cmocka_unit_test(stream_seeks),
        cmocka_unit_test(default_providers_cmac_agrees_with_eax),
        cmocka_unit_test(default_providers_gmac_agrees_with_gcm),
        cmocka_unit_test(twine_modes_follow_their_definitions),
        cmocka_unit_test(one_shot_calls),
    };
    return cmocka_run_group_tests(tests, load_seine, unload_seine);
}
