/* Key wrap: AES's calls and lengths, the three differences from them, and every check on
 * unwrapping. */
#include <stdio.h>

#include "tests/support/sample.h"

enum {
    ROOM = 128
};

static const char *const names[] = {"TWOFISH-192-WRAP", "TWOFISH-192-WRAP-PAD"};
static const uint8_t zeros[ROOM];

/* The length that the update gives, or -1. */
static int update(EVP_CIPHER_CTX *context, uint8_t *out, const uint8_t *in, size_t length)
{
    int written = 0;
    return EVP_CipherUpdate(context, out, &written, in, (int)length) ? written : -1;
}

/* What a size query, an update and final give, for wrapping and then for unwrapping the result. */
static void describe(char *text, size_t size, const char *name, size_t length, bool with_iv)
{
    uint8_t texts[3][ROOM] = {{1}};
    struct sample sample;
    int used = 0;

    sample_init(&sample, name);
    for (int pass = 0; pass < 2; pass++) {
        EVP_CIPHER_CTX *context = new_cipher(name, pass == 0);
        int last = -1;
        assert_true(EVP_CipherInit_ex2(context, NULL, sample.key, with_iv ? sample.iv : NULL, -1,
                                       PARAMS(NUMBER("any-iv", 1))));
        const int query = update(context, NULL, texts[pass], length);
        const int written = update(context, texts[pass + 1], texts[pass], length);
        const int finished = EVP_CipherFinal_ex(context, texts[2], &last);
        /* These say that a cipher answers EVP_Cipher, and on some hosts ASN.1, itself. */
        const unsigned long flags =
            EVP_CIPHER_get_flags(EVP_CIPHER_CTX_get0_cipher(context)) &
            ~(unsigned long)(EVP_CIPH_FLAG_CUSTOM_CIPHER | EVP_CIPH_FLAG_CUSTOM_ASN1);
        /* AES's query overlooks that one unit is too short to wrap without padding. */
        used += snprintf(text + used, size - (size_t)used, "%d, %d, %d, %d, IV %d, flags %lx; ",
                         written < 0 ? -1 : query, written, finished, last,
                         EVP_CIPHER_CTX_get_iv_length(context), flags);
        length = written < 0 ? length : (size_t)written;
        EVP_CIPHER_CTX_free(context);
    }
    ERR_clear_error();
}

static void calls_are_as_with_aes(void **state)
{
    static const char *const aes_names[] = {"AES-192-WRAP", "AES-192-WRAP-PAD"};
    char aes[128], seine[128];

    for (size_t i = 0; i < 2 * COUNT_OF(names); i++) {
        for (size_t length = 0; length <= 41; length++) {
            describe(aes, sizeof aes, aes_names[i / 2], length, i % 2);
            describe(seine, sizeof seine, names[i / 2], length, i % 2);
            assert_string_equal(seine, aes);
        }
    }
}

/* From Botan 2.19.3, since libgcrypt has no 192-bit Twofish. Both keys count up from 0. */
static void known_answers(void **state)
{
    static const struct {
        bool padded;
        size_t length;
        const char *wrapped;
    } cases[] = {
        {false, 24, "ca97bdbeace6f4c2a07e0fd2f277af40f35b03f175788a1899184434d4381c75"},
        {true, 20, "950d81686b676dd540a429f462b08651c019e509cc99de4a53aa06469b9bcdb5"},
        {true, 7, "a671b33481921d1b89d7c335ba13ef21"},
    };
    uint8_t counting[24], expected[32];

    for (size_t i = 0; i < sizeof counting; i++)
        counting[i] = (uint8_t)i;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct message message = {names[cases[i].padded], counting, .key_length = sizeof counting};
        expect_ciphertext(&message, counting, cases[i].length, expected,
                          from_hex(expected, sizeof expected, cases[i].wrapped));
    }
}

static void a_message_is_one_update(void **state)
{
    uint8_t out[ROOM];
    struct sample sample;

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        sample_init(&sample, names[i]);
        EVP_CIPHER_CTX *context = start_message(&sample.message, true, 0);
        assert_int_equal(EVP_CIPHER_CTX_get_block_size(context), 16);
        assert_true(EVP_Cipher(context, out, zeros, 16) <= 0);
        expect_error("wrong order", "EVP_Cipher");
        assert_int_equal(update(context, out, zeros, 16), 24);
        assert_int_equal(update(context, NULL, zeros, 16), 24);
        assert_int_equal(update(context, out, zeros, 16), -1);
        expect_error("wrong order", "one update");
        assert_true(EVP_CipherInit_ex2(context, NULL, NULL, NULL, -1, NULL));
        assert_int_equal(update(context, out, zeros, 16), 24);
        EVP_CIPHER_CTX_free(context);
    }
}

static void wrong_lengths_are_named(void **state)
{
    static const struct {
        bool padded, wraps;
        size_t length;
    } cases[] = {{false, true, 8},   {false, true, 17}, {false, false, 16},
                 {false, false, 25}, {true, false, 8},  {true, false, 17}};
    uint8_t out[ROOM];
    struct sample sample;

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sample_init(&sample, names[cases[i].padded]);
        assert_int_equal(run_message(&sample.message, cases[i].wraps, out, zeros, cases[i].length),
                         -1);
        expect_error("wrong input length", "multiple of 8");
    }
}

static void buffers_may_overlap(void **state)
{
    uint8_t key[40], expected[48], buffer[ROOM], *in = buffer + 32;
    struct sample sample;

    random_fill(key, sizeof key);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        sample_init(&sample, names[i]);
        assert_int_equal(run_message(&sample.message, true, expected, key, sizeof key), 48);
        for (int shift = -17; shift <= 17; shift++) {
            memcpy(in, key, sizeof key);
            assert_int_equal(run_message(&sample.message, true, in + shift, in, sizeof key), 48);
            expect_same(in + shift, expected, 48, "wrapping to %d", shift);
            assert_int_equal(run_message(&sample.message, false, in, in + shift, 48), sizeof key);
            expect_same(in, key, sizeof key, "unwrapping from %d", shift);
        }
    }
}

static void expect_refused(struct message *message, const uint8_t *wrapped, size_t length)
{
    uint8_t out[ROOM] = {0};
    assert_int_equal(run_message(message, false, out, wrapped, length), -1);
    expect_error("authentication failed", "damaged");
    expect_same(out, zeros, sizeof out, "%s's output after a failure", message->name);
}

static void any_changed_bit_is_refused(void **state)
{
    uint8_t key[24], wrapped[ROOM];
    struct sample sample;

    random_fill(key, sizeof key);
    for (size_t length = 3; length <= sizeof key; length += 7) {
        sample_init(&sample, names[length % 8 != 0]);
        const size_t size = (size_t)run_message(&sample.message, true, wrapped, key, length);
        for (size_t bit = 0; bit < 8 * (size + sample.message.iv_length); bit++) {
            uint8_t *byte = bit / 8 < size ? wrapped + bit / 8 : sample.iv + (bit / 8 - size);
            *byte ^= 1 << bit % 8;
            expect_refused(&sample.message, wrapped, size);
            *byte ^= 1 << bit % 8;
        }
    }
}

/* Wrapping without padding, or for one unit ECB, puts any check value and padding in a message. */
static void check_claim(struct sample *sample, size_t units, uint32_t claimed, size_t nonzero)
{
    uint8_t block[8 + 24] = {0}, wrapped[ROOM], out[ROOM];
    const size_t padded = 8 * units;
    struct message forger = {units == 1 ? "TWOFISH-192-ECB" : "TWOFISH-192-WRAP", sample->key,
                             units == 1 ? NULL : block, .key_length = 24, .iv_length = 8};

    store_be64(block, claimed);
    memcpy(block, sample->iv, 4);
    block[8 + nonzero] = 0x40;
    assert_int_equal(units == 1 ? run_message(&forger, true, wrapped, block, 16)
                                : run_message(&forger, true, wrapped, block + 8, padded),
                     padded + 8);
    if (claimed > padded - 8 && claimed <= padded && nonzero < claimed)
        assert_int_equal(run_message(&sample->message, false, out, wrapped, padded + 8), claimed);
    else
        expect_refused(&sample->message, wrapped, padded + 8);
}

static void the_claimed_length_and_the_padding_are_checked(void **state)
{
    struct sample sample;

    sample_init(&sample, "TWOFISH-192-WRAP-PAD");
    for (size_t units = 1; units <= 3; units++) {
        for (size_t nonzero = 0; nonzero < 8 * units; nonzero++)
            for (uint32_t claimed = 0; claimed <= 33; claimed++)
                check_claim(&sample, units, claimed, nonzero);
        check_claim(&sample, units, UINT32_MAX, 0);
        check_claim(&sample, units, 0x80000000 + 8 * units, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_answers),
        cmocka_unit_test(calls_are_as_with_aes),
        cmocka_unit_test(a_message_is_one_update),
        cmocka_unit_test(wrong_lengths_are_named),
        cmocka_unit_test(buffers_may_overlap),
        cmocka_unit_test(any_changed_bit_is_refused),
        cmocka_unit_test(the_claimed_length_and_the_padding_are_checked),
    };
    return cmocka_run_group_tests(tests, load_seine, unload_seine);
}
