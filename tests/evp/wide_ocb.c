/* THREEFISH-512-OCB: what sets it apart from Twofish's. against_peer.c compares it with Botan's. */
#include "tests/support/sample.h"

#define NAME "THREEFISH-512-OCB"

static uint8_t counting[256];

/* From Botan 2.19.3, at the ends of the ranges of nonce and tag. */
static void known_answers(void **state)
{
    static const struct {
        size_t iv_length, tag_length;
        const char *output;
    } cases[] = {
        {1, 8, "34c9a2ae39086b1d2081b8be3e"},
        {62, 12, "7f19556d021c3a3bab4e7c76e3a22a7fb7"},
        {12, 16, "8cf66d653192f8529aced20da58d72fa23112ffce6"},
    };
    uint8_t expected[5 + 16];

    for (size_t i = 0; i < sizeof counting; i++)
        counting[i] = (uint8_t)i;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct message message = {NAME,
                                  counting,
                                  counting + 186,
                                  counting,
                                  64,
                                  cases[i].iv_length,
                                  70,
                                  .tag_length = cases[i].tag_length};
        expect_ciphertext(&message, counting, 5, expected,
                          from_hex(expected, sizeof expected, cases[i].output));
    }
}

static void other_lengths_are_refused(void **state)
{
    EVP_CIPHER_CTX *context = new_cipher(NAME, false);

    for (int length = 0; length <= 65; length++) {
        const bool is_tag = length == 8 || length == 12 || length == 16;
        const bool is_nonce = length >= 1 && length <= 62;
        assert_int_equal(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, length, NULL) > 0,
                         is_tag);
        assert_int_equal(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, length, counting) > 0,
                         is_tag);
        if (!is_tag)
            expect_error("wrong tag length", "8, 12 or 16");
        assert_int_equal(EVP_CIPHER_CTX_set_params(context, PARAMS(NUMBER("ivlen", length))),
                         is_nonce);
        if (!is_nonce)
            expect_error("wrong IV length", "1 to 62");
    }
    EVP_CIPHER_CTX_free(context);
}

static void a_partial_block_ends_the_text(void **state)
{
    uint8_t out[128];
    struct sample sample;
    int written;

    sample_init(&sample, NAME);
    EVP_CIPHER_CTX *context = start_message(&sample.message, true, 0);
    assert_true(EVP_CipherUpdate(context, out, &written, counting, 80));
    assert_int_equal(written, 80);
    assert_false(EVP_CipherUpdate(context, out, &written, counting, 64));
    expect_error("wrong order", "multiple of 64");
    assert_int_equal(end_message(context, &sample.message, NULL), 0);
}

/* An empty message's tag is E(Offset_0 ^ L_$). With a `bottom` of 0, that offset is Ktop. */
static void expect_empty_tag(EVP_CIPHER_CTX *context, struct message *ecb)
{
    static const uint8_t nonce[12];
    uint8_t blocks[2][64] = {{0}, {128, [51] = 1}}, *l = blocks[0], tag[16];
    int written;

    assert_int_equal(run_message(ecb, true, (uint8_t *)blocks, (uint8_t *)blocks, sizeof blocks),
                     sizeof blocks);
    const bool overflows = l[0] & 0x80;
    for (size_t i = 0; i < 64; i++)
        l[i] = (uint8_t)(l[i] << 1 ^ (i < 63 ? l[i + 1] >> 7 : 0) ^ blocks[1][i]);
    l[62] ^= overflows ? 0x01 : 0;
    l[63] ^= overflows ? 0x25 : 0;
    assert_int_equal(run_message(ecb, true, l, l, 64), 64);

    assert_true(EVP_EncryptInit_ex2(context, NULL, NULL, nonce, ecb->params));
    assert_true(EVP_EncryptFinal_ex(context, NULL, &written));
    assert_int_equal(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, 16, tag), 1);
    expect_same(tag, l, sizeof tag, "the tag under a tweak");
}

/* Under one key and nonce, so that nothing kept from the last tweak may be used again. */
static void each_message_may_have_its_own_tweak(void **state)
{
    struct message ecb = {"THREEFISH-512-ECB", counting, .key_length = 64};
    EVP_CIPHER_CTX *context = new_cipher(NAME, true);
    uint8_t tweak[16];

    ecb.params = PARAMS(OCTETS("tweak", tweak, sizeof tweak));
    assert_true(EVP_EncryptInit_ex2(context, NULL, ecb.key, NULL, NULL));
    for (int turn = 0; turn < 8; turn++) {
        random_fill(tweak, sizeof tweak);
        expect_empty_tag(context, &ecb);
    }
    EVP_CIPHER_CTX_free(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_answers),
        cmocka_unit_test(other_lengths_are_refused),
        cmocka_unit_test(a_partial_block_ends_the_text),
        cmocka_unit_test(each_message_may_have_its_own_tweak),
    };
    return cmocka_run_group_tests(tests, load_seine, unload_seine);
}
