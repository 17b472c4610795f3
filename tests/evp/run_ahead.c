/* What CTR and OCB compute ahead of the text never shows, whatever call comes next. */
#include "tests/support/sample.h"

enum {
    MOST_BYTES = 4096,
    STEPS = 150,
};

/* CTR by its definition, from ECB a block at a time. */
struct model {
    EVP_CIPHER_CTX *ecb;
    uint8_t counter[128], keystream[128];
    size_t block, used;
};

static void model_crypt(struct model *model, uint8_t *text, size_t length)
{
    int written;

    for (size_t i = 0; i < length; i++) {
        if (model->used == 0) {
            assert_true(EVP_EncryptUpdate(model->ecb, model->keystream, &written, model->counter,
                                          (int)model->block));
            for (size_t at = model->block; at-- > 0 && ++model->counter[at] == 0;)
                ;
        }
        text[i] ^= model->keystream[model->used];
        model->used = (model->used + 1) % model->block;
    }
}

static void pass_text(EVP_CIPHER_CTX *context, struct model *model, size_t length)
{
    uint8_t text[MOST_BYTES] = {0}, expected[MOST_BYTES] = {0}, counter[128];
    int written;

    assert_true(EVP_EncryptUpdate(context, text, &written, text, (int)length));
    model_crypt(model, expected, length);
    assert_memory_equal(text, expected, length);
    assert_true(EVP_CIPHER_CTX_get_updated_iv(context, counter, model->block));
    assert_memory_equal(counter, model->counter, model->block);
    assert_int_equal(cipher_position(context), model->used);
}

/* Any of the calls after which the keystream that was kept is the wrong one, or has moved. */
static void interrupt(EVP_CIPHER_CTX **context, struct model *model)
{
    uint8_t fresh[128];

    random_fill(fresh, sizeof fresh);
    switch (random_below(model->block > 16 ? 5 : 4)) {
    case 0:
        assert_true(EVP_EncryptInit_ex2(*context, NULL, fresh, NULL, NULL));
        assert_true(EVP_EncryptInit_ex2(model->ecb, NULL, fresh, NULL, NULL));
        break;
    case 1:
        assert_true(EVP_EncryptInit_ex2(*context, NULL, NULL, fresh, NULL));
        memcpy(model->counter, fresh, model->block);
        break;
    case 2:
        assert_true(EVP_CIPHER_CTX_set_params(*context, PARAMS(NUMBER("num", 0))));
        break;
    case 3: {
        EVP_CIPHER_CTX *copy = EVP_CIPHER_CTX_new();
        assert_true(EVP_CIPHER_CTX_copy(copy, *context));
        EVP_CIPHER_CTX_free(*context);
        *context = copy;
        return;
    }
    default:
        pass_text(*context, model, model->block - model->used);
        assert_true(EVP_CIPHER_CTX_set_params(*context, PARAMS(OCTETS("tweak", fresh, 16))));
        assert_true(EVP_CIPHER_CTX_set_params(model->ecb, PARAMS(OCTETS("tweak", fresh, 16))));
    }
    model->used = 0;
}

static void check_ctr(const char *ctr, const char *ecb, size_t block)
{
    struct model model = {new_cipher(ecb, true), .block = block};
    EVP_CIPHER_CTX *context = new_cipher(ctr, true);

    assert_true(EVP_CIPHER_CTX_set_params(context, PARAMS(NUMBER("ivlen", block))));
    assert_true(EVP_EncryptInit_ex2(context, NULL, model.keystream, model.counter, NULL));
    assert_true(EVP_EncryptInit_ex2(model.ecb, NULL, model.keystream, NULL, NULL));
    for (size_t step = 0; step < STEPS; step++) {
        if (random_below(5) == 0)
            interrupt(&context, &model);
        pass_text(context, &model, 1 + random_below(random_below(8) == 0 ? 700 : 2 * block));
    }
    EVP_CIPHER_CTX_free(context);
    EVP_CIPHER_CTX_free(model.ecb);
}

static void check_each_ctr(void)
{
    check_ctr("TWOFISH-256-CTR", "TWOFISH-256-ECB", 16);
    check_ctr("TWINE-128-CTR", "TWINE-128-ECB", 8);
    check_ctr("THREEFISH-256-CTR", "THREEFISH-256-ECB", 32);
}

static void ctr_follows_its_definition_through_any_calls(void **state)
{
    at_every_level(check_each_ctr);
}

/* What may follow the update in which OCB guesses that the message will end. */
enum sequel {
    NOTHING,
    MORE_TEXT,
    MORE_TEXT_AT_ONCE, /* by EVP_Cipher(), which holds no partial block back */
    MORE_AAD,
    SEQUELS,
};

/* Decryption makes no guess, so it is the judge. */
static void check_ocb(size_t first, size_t more, enum sequel sequel)
{
    const size_t length = first + (sequel == MORE_TEXT || sequel == MORE_TEXT_AT_ONCE ? more : 0);
    uint8_t text[128], sealed[128], opened[128];
    struct sample sample;
    int done, written = 0;

    random_fill(text, sizeof text);
    sample_init(&sample, "TWOFISH-256-OCB");
    sample.message.aad_length = first % 7;
    EVP_CIPHER_CTX *context = start_message(&sample.message, true, length);
    assert_true(EVP_EncryptUpdate(context, sealed, &done, text, (int)first));
    if (sequel == MORE_TEXT) {
        assert_true(EVP_EncryptUpdate(context, sealed + done, &written, text + first, (int)more));
    } else if (sequel == MORE_TEXT_AT_ONCE) {
        written = EVP_Cipher(context, sealed + done, text + first, (unsigned)more);
    } else if (sequel == MORE_AAD) {
        assert_true(EVP_EncryptUpdate(context, NULL, &(int){0},
                                      sample.aad + sample.message.aad_length, (int)more));
        sample.message.aad_length += more;
    }
    done += written;
    assert_int_equal(done + end_message(context, &sample.message, sealed + done), length);
    assert_int_equal(run_message(&sample.message, false, opened, sealed, length), length);
    assert_memory_equal(opened, text, length);
}

static void ocb_drops_a_wrong_guess(void **state)
{
    static const size_t lengths[] = {1, 5, 11, 16, 21, 32, 37};

    for (enum sequel sequel = 0; sequel < SEQUELS; sequel++)
        for (size_t i = 0; i < COUNT_OF(lengths); i++)
            for (size_t j = 0; j < COUNT_OF(lengths); j++)
                check_ocb(lengths[i], lengths[j], sequel);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ctr_follows_its_definition_through_any_calls),
        cmocka_unit_test(ocb_drops_a_wrong_guess),
    };
    return cmocka_run_group_tests(tests, load_seine, unload_seine);
}
