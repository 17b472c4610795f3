/* LRW against its definition, and what sets its calls apart from CBC's. */
#include "tests/support/sample.h"

enum {
    TEXT_BYTES = 4800
};

/* By Horner's rule, a bit of the index at a time. */
static void multiply(uint8_t *product, const uint8_t *key, const uint8_t *index)
{
    memset(product, 0, 16);
    for (int bit = 0; bit < 128; bit++) {
        const uint8_t overflow = product[0] & 0x80 ? 0x87 : 0;
        for (int i = 0; i < 16; i++)
            product[i] = (uint8_t)(product[i] << 1 ^ (i < 15 ? product[i + 1] >> 7 : overflow));
        if (index[bit / 8] & 0x80 >> bit % 8)
            xor_bytes(product, product, key, 16);
    }
}

/* The index carries through its last `ones` bytes within the text, and with 16 it wraps. */
static void check_definition(const char *name, const char *ecb_name, size_t ones)
{
    static uint8_t plaintext[TEXT_BYTES], tweaks[TEXT_BYTES], expected[TEXT_BYTES];
    uint8_t index[16], updated[16];
    struct sample sample;
    int written;

    sample_init(&sample, name);
    struct message ecb = {ecb_name, sample.key, .key_length = sample.message.key_length - 16};
    memset(sample.iv + 16 - ones, 0xff, ones);
    sample.iv[15] = (uint8_t)random_word();
    memcpy(index, sample.iv, 16);
    for (size_t at = 0; at < TEXT_BYTES; at += 16) {
        multiply(tweaks + at, sample.key + ecb.key_length, index);
        for (size_t byte = 16; byte-- > 0 && ++index[byte] == 0;)
            ;
    }
    random_fill(plaintext, TEXT_BYTES);
    xor_bytes(expected, plaintext, tweaks, TEXT_BYTES);
    assert_int_equal(run_message(&ecb, true, expected, expected, TEXT_BYTES), TEXT_BYTES);
    xor_bytes(expected, expected, tweaks, TEXT_BYTES);
    expect_ciphertext(&sample.message, plaintext, TEXT_BYTES, expected, TEXT_BYTES);

    EVP_CIPHER_CTX *context = start_message(&sample.message, true, 0);
    assert_true(EVP_CipherUpdate(context, plaintext, &written, plaintext, TEXT_BYTES));
    assert_true(EVP_CIPHER_CTX_get_updated_iv(context, updated, sizeof updated));
    expect_same(updated, index, 16, "%s's next index", name);
    EVP_CIPHER_CTX_free(context);
}

static void follows_its_definition(void **state)
{
    for (size_t ones = 0; ones <= 16; ones++) {
        check_definition("TWOFISH-128-LRW", "TWOFISH-128-ECB", ones);
        check_definition("TWOFISH-192-LRW", "TWOFISH-192-ECB", ones);
        check_definition("TWOFISH-256-LRW", "TWOFISH-256-ECB", ones);
    }
}

static void holds_back_a_partial_block_and_never_pads(void **state)
{
    uint8_t text[64] = {0};
    struct sample sample;
    int written;

    sample_init(&sample, "TWOFISH-256-LRW");
    for (int turn = 0; turn < 4; turn++) {
        sample.message.padded = turn / 2;
        EVP_CIPHER_CTX *context = start_message(&sample.message, turn % 2, 0);
        assert_int_equal(EVP_CIPHER_CTX_get_mode(context), 0);
        assert_int_equal(EVP_CIPHER_CTX_get_block_size(context), 16);
        assert_true(EVP_CipherUpdate(context, text, &written, text, 37));
        assert_int_equal(written, 32);
        assert_false(EVP_CipherFinal_ex(context, text, &written));
        expect_error("wrong input length", "whole blocks");
        EVP_CIPHER_CTX_free(context);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(follows_its_definition),
        cmocka_unit_test(holds_back_a_partial_block_and_never_pads),
    };
    return cmocka_run_group_tests(tests, load_seine, unload_seine);
}
