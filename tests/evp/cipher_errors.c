/* Bad input to a cipher fails, with a reason that names the cause. */
#include "tests/support/sample.h"

static uint8_t buffer[1024];
static int written;

static bool set_params(EVP_CIPHER_CTX *context, const OSSL_PARAM *params)
{
    return EVP_CIPHER_CTX_set_params(context, params);
}

static bool update(EVP_CIPHER_CTX *context, size_t length)
{
    return EVP_CipherUpdate(context, buffer, &written, buffer, (int)length);
}

static void for_every_cipher(void (*check)(struct sample *sample, size_t length))
{
    struct sample sample;
    for (const char *const *name = algorithm_names(OSSL_OP_CIPHER); *name; name++) {
        sample_init(&sample, *name);
        check(&sample, sample_length(&sample, 256));
    }
}

static void check_missing_key_and_iv(struct sample *sample, size_t length)
{
    EVP_CIPHER_CTX *context = new_cipher(sample->message.name, true);

    assert_false(update(context, length));
    expect_error("no key set", "");
    assert_false(EVP_CipherFinal_ex(context, buffer, &written));
    expect_error("no key set", "");
    assert_true(EVP_CIPHER_CTX_set_key_length(context, (int)sample->message.key_length));
    assert_true(EVP_CipherInit_ex2(context, NULL, sample->key, NULL, -1, NULL));
    const bool needs_iv = sample->message.iv && !sample->wraps;
    assert_int_equal(update(context, length), !needs_iv);
    if (needs_iv)
        expect_error("no IV set", "");
    EVP_CIPHER_CTX_free(context);
}

static void check_wrong_lengths(struct sample *sample, size_t length)
{
    EVP_CIPHER_CTX *context = start_message(&sample->message, true, length);

    assert_false(EVP_CIPHER_CTX_set_key_length(context, 15));
    expect_error("wrong key length", "not 15");
    if (!strstr(sample->message.name, "EAX")) {
        assert_false(set_params(context, PARAMS(NUMBER("ivlen", 129))));
        expect_error("wrong IV length", "not 129");
    }
    /* A failed init must not leave the old key in use. */
    assert_false(
        EVP_CipherInit_ex2(context, NULL, NULL, sample->iv, -1, PARAMS(NUMBER("tree-leaf", 1))));
    expect_error("bad parameter", "does not take tree-leaf");
    assert_false(update(context, length));
    expect_error("no key set", "");
    EVP_CIPHER_CTX_free(context);
}

static void check_overlap(struct sample *sample, size_t length)
{
    static const int shifts[] = {-255, -1, 1, 16, 255};
    /* Key wrap moves its text anyway, so it takes any overlap. */
    for (size_t i = 0; !sample->wraps && i < COUNT_OF(shifts); i++) {
        EVP_CIPHER_CTX *context = start_message(&sample->message, true, length);
        assert_false(EVP_CipherUpdate(context, buffer + 300 + shifts[i], &written, buffer + 300,
                                      (int)length));
        expect_error("partly overlapping", "");
        assert_true(
            EVP_CipherUpdate(context, buffer + 300 + length, &written, buffer + 300, (int)length));
        EVP_CIPHER_CTX_free(context);
    }
}

static void check_aead_order(struct sample *sample, size_t length)
{
    const int tag_length = (int)sample->message.tag_length;
    if (tag_length == 0)
        return;

    EVP_CIPHER_CTX *context = start_message(&sample->message, true, length);
    assert_int_equal(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, tag_length, buffer + 512),
                     0);
    expect_error("wrong order", "after finishing");
    assert_true(update(context, length) && EVP_CipherFinal_ex(context, buffer + length, &written));
    if (!sample->is_gcm_siv)
        assert_true(EVP_CipherInit_ex2(context, NULL, NULL, NULL, -1, NULL));
    assert_false(update(context, length));
    expect_error(strstr(sample->message.name, "SIV") ? "wrong order" : "IV already used", "next");

    /* The tag that the context has just computed does not count as the expected one. */
    assert_true(EVP_CipherInit_ex2(context, NULL, sample->key, sample->iv, 0, NULL));
    assert_false(update(context, length) && EVP_CipherFinal_ex(context, buffer + length, &written));
    expect_error("no tag set", "");
    assert_int_equal(
        EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, (int)sample->block + 2, buffer), 0);
    expect_error("wrong tag length", "");
    EVP_CIPHER_CTX_free(context);
}

static void missing_key_or_iv(void **state)
{
    for_every_cipher(check_missing_key_and_iv);
}

static void wrong_key_or_iv_length(void **state)
{
    for_every_cipher(check_wrong_lengths);
}

static void partly_overlapping_buffers(void **state)
{
    for_every_cipher(check_overlap);
}

static void aead_calls_out_of_order(void **state)
{
    for_every_cipher(check_aead_order);
}

/* Every last byte, with the padding whole and with each of its bytes wrong. */
static void check_padding(struct sample *sample, size_t length)
{
    struct message *message = &sample->message;
    const size_t block = sample->block;
    uint8_t text[48] = {0};

    if (sample->least > 0 || block > 16 ||
        (sample->mode != EVP_CIPH_ECB_MODE && sample->mode != EVP_CIPH_CBC_MODE))
        return;
    for (size_t claimed = 0; claimed < 256; claimed++) {
        for (size_t spoiled = 0; spoiled < (claimed <= block + 1 ? block : 1); spoiled++) {
            memset(text, (int)claimed, block);
            text[block - 1 - spoiled] ^= spoiled > 0 ? 0x80 : 0;
            message->padded = false;
            assert_int_equal(run_message(message, true, text, text, block), block);
            message->padded = true;
            const bool is_valid =
                claimed >= 1 && claimed <= block && (spoiled == 0 || spoiled >= claimed);
            assert_int_equal(run_message(message, false, text, text, block),
                             is_valid ? (int)(block - claimed) : -1);
            if (!is_valid)
                expect_error("wrong padding", "");
        }
    }
    for (size_t truncated = 0; truncated < 2 * block; truncated += 2 * block - 1) {
        assert_int_equal(run_message(message, false, buffer, buffer, truncated), -1);
        expect_error("wrong input length", "truncated");
    }
    message->padded = false;
    assert_int_equal(run_message(message, true, buffer, buffer, length + 1), -1);
    expect_error("wrong input length", "whole blocks");
}

static void wrong_padding_or_truncation(void **state)
{
    for_every_cipher(check_padding);
}

static unsigned long oldest_error(const char *name, size_t length)
{
    static const uint8_t zeros[32];
    struct message message = {name,          zeros, zeros, .key_length = 32, .iv_length = 16,
                              .padded = true};

    assert_int_equal(run_message(&message, false, buffer, zeros, length), -1);
    const unsigned long error = ERR_peek_error();
    ERR_clear_error();
    return error;
}

/* Programs such as stunnel know a wrong password by it. */
static void the_oldest_error_is_as_with_aes(void **state)
{
    for (size_t length = 15; length <= 16; length++) {
        const unsigned long expected = oldest_error("AES-256-CBC", length);
        assert_int_not_equal(expected, 0);
        assert_int_equal(oldest_error("TWOFISH-256-CBC", length), expected);
    }
}

static void xts_limits(void **state)
{
    const size_t too_long = (16 << 20) + 1;
    uint8_t *large = test_calloc(1, too_long);
    struct sample sample;

    sample_init(&sample, "TWOFISH-128-XTS");
    assert_int_equal(run_message(&sample.message, true, buffer, buffer, 15), -1);
    expect_error("wrong input length", "at least 16");
    assert_int_equal(run_message(&sample.message, true, large, large, too_long), -1);
    expect_error("too much data", "sector");
    test_free(large);

    memcpy(sample.key + 16, sample.key, 16);
    EVP_CIPHER_CTX *context = start_message(&sample.message, false, 32);
    assert_true(update(context, 32));
    assert_true(EVP_CipherInit_ex2(context, NULL, NULL, sample.iv, 1, NULL));
    assert_false(update(context, 32));
    expect_error("halves are equal", "");
    assert_false(EVP_CipherInit_ex2(context, NULL, sample.key, sample.iv, 1, NULL));
    expect_error("halves are equal", "");
    EVP_CIPHER_CTX_free(context);
}

static void ccm_and_siv_limits(void **state)
{
    struct sample sample;

    sample_init(&sample, "TWOFISH-128-CCM");
    sample.message.iv_length = 13;
    sample.message.aad_length = 0;
    EVP_CIPHER_CTX *context = start_message(&sample.message, true, 65535);
    assert_false(EVP_CipherUpdate(context, NULL, &written, NULL, 65536));
    expect_error("too much data", "65535");
    assert_false(update(context, 16));
    expect_error("wrong input length", "declared");
    EVP_CIPHER_CTX_free(context);

    sample_init(&sample, "TWOFISH-128-SIV");
    context = start_message(&sample.message, true, 0);
    for (int string = 2; string <= 127; string++)
        assert_int_equal(EVP_CipherUpdate(context, NULL, &written, buffer, 1), string <= 126);
    expect_error("too much data", "126");
    EVP_CIPHER_CTX_free(context);
}

/* EVP takes lengths as int, so this asks the provider directly. It refuses before it reads. */
static void gcm_limit(void **state)
{
    EVP_CIPHER *gcm = EVP_CIPHER_fetch(library, "TWOFISH-128-GCM", NULL);
    const OSSL_PROVIDER *seine = EVP_CIPHER_get0_provider(gcm);
    OSSL_DISPATCH calls[32] = {0};
    size_t count;

    const OSSL_ALGORITHM *row = OSSL_PROVIDER_query_operation(seine, OSSL_OP_CIPHER, &written);
    while (strcmp(row->algorithm_names, "TWOFISH-128-GCM") != 0)
        row++;
    for (const OSSL_DISPATCH *call = row->implementation; call->function_id; call++)
        calls[call->function_id] = *call;
    OSSL_FUNC_cipher_update_fn *gcm_update =
        OSSL_FUNC_cipher_update(&calls[OSSL_FUNC_CIPHER_UPDATE]);

    void *context = OSSL_FUNC_cipher_newctx(&calls[OSSL_FUNC_CIPHER_NEWCTX])(
        OSSL_PROVIDER_get0_provider_ctx(seine));
    assert_true(OSSL_FUNC_cipher_encrypt_init(&calls[OSSL_FUNC_CIPHER_ENCRYPT_INIT])(
        context, buffer, 16, buffer, 12, NULL));
    assert_true(gcm_update(context, buffer, &count, 100, buffer, 100));
    if (SIZE_MAX > UINT32_MAX) {
        assert_false(gcm_update(context, buffer, &count, SIZE_MAX, buffer,
                                (size_t)((1ULL << 36) - 32 - 99)));
        expect_error("too much data", "68719476704");
    }
    OSSL_FUNC_cipher_freectx (&calls[OSSL_FUNC_CIPHER_FREECTX])(context);
    EVP_CIPHER_free(gcm);
}

static void threefish_refusals(void **state)
{
    static const char *const whole_block_modes[] = {"THREEFISH-256-ECB", "THREEFISH-512-CBC",
                                                    "THREEFISH-1024-CBC"};
    struct sample sample;

    for (size_t i = 0; i < COUNT_OF(whole_block_modes); i++) {
        sample_init(&sample, whole_block_modes[i]);
        assert_int_equal(run_message(&sample.message, true, buffer, buffer, sample.block + 16), -1);
        expect_error("wrong input length", "CTR");
    }
    EVP_CIPHER_CTX *context = new_cipher("THREEFISH-1024-CTR", true);
    assert_false(EVP_CipherInit_ex2(context, NULL, sample.key, sample.iv, 1, NULL));
    expect_error("wrong key length", "THREEFISH-1024-512-CTR, which is for new data only");
    assert_false(set_params(context, PARAMS(OCTETS("tweak", buffer, 15))));
    expect_error("bad parameter", "16 bytes");
    EVP_CIPHER_CTX_free(context);
}

static void late_parameters(void **state)
{
    static const struct {
        const char *name, *parameter;
        size_t length;
    } cases[] = {
        {"TWOFISH-128-CTR", "family-key", 32}, {"THREEFISH-256-CTR", "tweak", 16},
        {"THREEFISH-256-CFB8", "tweak", 16},   {"THREEFISH-256-EAX", "tweak", 16},
        {"THREEFISH-512-OCB", "tweak", 16},    {"SKEIN-512-STREAM", "custom", 3},
    };
    struct sample sample;

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sample_init(&sample, cases[i].name);
        EVP_CIPHER_CTX *context = start_message(&sample.message, true, 5);
        assert_true(update(context, 5));
        assert_false(
            set_params(context, PARAMS(OCTETS(cases[i].parameter, buffer, cases[i].length))));
        expect_error("too late", cases[i].parameter);
        EVP_CIPHER_CTX_free(context);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(missing_key_or_iv),
        cmocka_unit_test(wrong_key_or_iv_length),
        cmocka_unit_test(partly_overlapping_buffers),
        cmocka_unit_test(aead_calls_out_of_order),
        cmocka_unit_test(wrong_padding_or_truncation),
        cmocka_unit_test(xts_limits),
        cmocka_unit_test(ccm_and_siv_limits),
        cmocka_unit_test(gcm_limit),
        cmocka_unit_test(threefish_refusals),
        cmocka_unit_test(late_parameters),
        cmocka_unit_test(the_oldest_error_is_as_with_aes),
    };
    return cmocka_run_group_tests(tests, load_seine, unload_seine);
}
