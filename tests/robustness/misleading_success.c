/* Calls whose success would mislead the caller. */
#include "tests/robustness/workload.h"

/* An init call that brings no IV, or for SIV no key, starts no message. */
static void an_old_verdict_does_not_pass_for_a_new_one(void **state)
{
    static const char *const names[] = {"TWOFISH-128-SIV", "TWOFISH-128-CCM"};
    uint8_t text[32], out[32];
    int written;

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct message message = {.name = names[i],
                                  .key = fixed_bytes(),
                                  .key_length = i == 0 ? 32 : 16,
                                  .iv = i == 0 ? NULL : fixed_bytes(),
                                  .iv_length = 7,
                                  .tag_length = 16};
        assert_int_equal(run_message(&message, true, text, fixed_bytes(), 5), 5);
        EVP_CIPHER_CTX *context = start_message(&message, false, 5);
        assert_true(EVP_CipherUpdate(context, out, &written, text, 5));
        assert_true(EVP_CipherFinal_ex(context, out, &written));

        assert_true(EVP_CipherInit_ex2(context, NULL, NULL, NULL, 0,
                                       PARAMS(OCTETS("tag", "sixteen-byte-lie", 16))));
        assert_false(EVP_CipherFinal_ex(context, out, &written));
        expect_error("", "message");
        EVP_CIPHER_CTX_free(context);
    }
}

static void part_of_a_counter_is_not_an_updated_iv(void **state)
{
    EVP_CIPHER_CTX *context = new_cipher("THREEFISH-256-CTR", true);
    uint8_t out[32], iv[32];
    int written;

    assert_true(EVP_CipherInit_ex2(context, NULL, fixed_bytes(), fixed_bytes(), 1, NULL));
    assert_true(EVP_CIPHER_CTX_get_updated_iv(context, iv, 16));
    assert_memory_equal(iv, fixed_bytes(), 16);
    assert_true(EVP_CipherUpdate(context, out, &written, fixed_bytes(), sizeof out));
    assert_false(EVP_CIPHER_CTX_get_updated_iv(context, iv, 16));
    expect_error("wrong IV length", "ivlen of 32");

    assert_true(EVP_CIPHER_CTX_set_params(context, PARAMS(NUMBER("ivlen", 32))));
    assert_true(EVP_CipherInit_ex2(context, NULL, NULL, (const uint8_t[32]){0}, 1, NULL));
    assert_true(EVP_CipherUpdate(context, out, &written, fixed_bytes(), sizeof out));
    assert_true(EVP_CIPHER_CTX_get_updated_iv(context, iv, sizeof iv));
    assert_memory_equal(iv, (const uint8_t[32]){[31] = 1}, sizeof iv);
    EVP_CIPHER_CTX_free(context);
}

static void an_init_call_refuses_two_lengths(void **state)
{
    static const char *const lengths[] = {"keylen", "ivlen"};

    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        EVP_CIPHER_CTX *context = new_cipher("SKEIN-256-STREAM", true);
        assert_false(EVP_CipherInit_ex2(context, NULL, fixed_bytes(), fixed_bytes(), 1,
                                        PARAMS(NUMBER(lengths[i], 16), NUMBER(lengths[i], 40))));
        expect_error("bad parameter", "only once");
        EVP_CIPHER_CTX_free(context);
    }
}

static void a_kdf_refuses_the_other_kinds_secret(void **state)
{
    EVP_KDF_CTX *kdf = new_kdf("SKEIN-512-KDF"), *pbkdf = new_kdf("SKEIN-512-PBKDF");

    assert_false(EVP_KDF_CTX_set_params(kdf, PARAMS(OCTETS("pass", "word", 4))));
    expect_error("bad parameter", "does not take pass");
    assert_false(EVP_KDF_CTX_set_params(pbkdf, PARAMS(OCTETS("key", "pepper", 6))));
    expect_error("bad parameter", "does not take key");
    EVP_KDF_CTX_free(kdf);
    EVP_KDF_CTX_free(pbkdf);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_old_verdict_does_not_pass_for_a_new_one),
        cmocka_unit_test(part_of_a_counter_is_not_an_updated_iv),
        cmocka_unit_test(an_init_call_refuses_two_lengths),
        cmocka_unit_test(a_kdf_refuses_the_other_kinds_secret),
    };
    return cmocka_run_group_tests(tests, load_seine, unload_seine);
}
