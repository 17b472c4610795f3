/* GCM-SIV's calls, beside AES's where OpenSSL has it. against_gcrypt.c checks its output. */
#include <ctype.h>

#include "impl/modes/gcm_siv.h"
#include "impl/plans.h"
#include "tests/support/sample.h"

enum {
    TEXT_BYTES = 37
};

/*
 * A script has a letter for each call, in capitals if the call must fail:
 *   k, v, n  init with the key and IV, with only the IV, or with nothing
 *   t, w     set the right tag, or a wrong one       g, s  get a tag of 16 bytes, or of 12
 *   a, u, f  all of the associated data, the text, and final
 */
struct script {
    bool encrypting;
    size_t aad_length, length;
    const char *calls;
};

static bool make_call(EVP_CIPHER_CTX *context, char call, const struct message *message,
                      const uint8_t *in, uint8_t *out, int length)
{
    uint8_t tag[16] = {0};
    int written;

    switch (call) {
    case 'k':
    case 'v':
    case 'n':
        return EVP_CipherInit_ex2(context, NULL, call == 'k' ? message->key : NULL,
                                  call == 'n' ? NULL : message->iv, -1, NULL);
    case 't':
    case 'w':
        return EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, 16,
                                   call == 't' ? (void *)message->tag : tag) > 0;
    case 'g':
    case 's':
        return EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, call == 'g' ? 16 : 12, tag) >
                   0 &&
               memcmp(tag, message->tag, 12) == 0;
    case 'a':
        return EVP_CipherUpdate(context, NULL, &written, message->aad, (int)message->aad_length) &&
               written == (int)message->aad_length;
    case 'u':
        return EVP_CipherUpdate(context, out, &written, in, length) && written == length;
    default:
        return EVP_CipherFinal_ex(context, out, &written) && written == 0;
    }
}

static void play(const char *name, const struct script *script)
{
    uint8_t plaintext[TEXT_BYTES] = {1}, ciphertext[TEXT_BYTES], out[TEXT_BYTES];
    struct sample sample;

    sample_init(&sample, name);
    sample.message.aad_length = script->aad_length;
    assert_int_equal(run_message(&sample.message, true, ciphertext, plaintext, script->length),
                     script->length);
    EVP_CIPHER_CTX *context = new_cipher(name, script->encrypting);
    for (const char *call = script->calls; *call; call++) {
        ERR_clear_error();
        const bool succeeded =
            make_call(context, (char)tolower(*call), &sample.message,
                      script->encrypting ? plaintext : ciphertext, out, (int)script->length);
        if (succeeded != !isupper(*call) || (!succeeded && name[0] == 'T' && !ERR_peek_error()))
            fail_msg("%s differs at call %td of %s", name, call - script->calls, script->calls);
    }
    ERR_clear_error();
    EVP_CIPHER_CTX_free(context);
}

static const struct script as_with_aes[] = {
    {true, 20, TEXT_BYTES, "kaGufggS"},        {true, 20, TEXT_BYTES, "kaugffgU"},
    {true, 0, TEXT_BYTES, "kufgvufgnufgkufg"}, {false, 20, TEXT_BYTES, "ktauffG"},
    {false, 20, TEXT_BYTES, "tkaufU"},         {false, 20, TEXT_BYTES, "ktuF"},
    {false, 20, TEXT_BYTES, "kwauFF"},         {false, 20, TEXT_BYTES, "ktauwF"},
    {false, 0, TEXT_BYTES, "ktufvufvwuFvtuf"},
};

/* AES's versions disagree on these, or go on with a wrong result. */
static const struct script seines_own[] = {
    {true, 20, 0, "kafgvaufg"},
    {false, 20, 0, "ktafvwaF"},
    {true, 20, TEXT_BYTES, "kauAfgvaufg"},
    {true, 20, TEXT_BYTES, "kauUfg"},
    {true, 20, TEXT_BYTES, "kanufg"},
    {false, 20, TEXT_BYTES, "kaUtuf"},
    {false, 20, TEXT_BYTES, "ktaufvF"},
};

static void twofish_follows_the_scripts(void **state)
{
    for (size_t i = 0; i < COUNT_OF(as_with_aes); i++)
        play("TWOFISH-256-GCM-SIV", &as_with_aes[i]);
    for (size_t i = 0; i < COUNT_OF(seines_own); i++)
        play("TWOFISH-128-GCM-SIV", &seines_own[i]);
}

static void so_does_aes(void **state)
{
    if (OpenSSL_version_num() < 0x30200000)
        skip();
    for (size_t i = 0; i < COUNT_OF(as_with_aes); i++)
        play("AES-256-GCM-SIV", &as_with_aes[i]);
}

/* No caller of EVP can choose the tag that the counter starts from, so this goes below it. */
static void the_counter_wraps_in_32_bits(void **state)
{
    static struct plans plans;
    static struct block_key key;
    static uint8_t text[1500 * GCM_SIV_BLOCK];
    const struct gcm_siv_keys keys = {{1}, {2}};
    uint8_t counter[GCM_SIV_BLOCK] = {0, 0xfb, 0xff, 0xff, 0xff, [15] = 0x80}, block[GCM_SIV_BLOCK];
    struct gcm_siv siv;

    plans_init(&plans, cpu_detect(), false);
    block_set_key(&key, &plans.ciphers[TWOFISH], keys.encryption, sizeof keys.encryption);
    gcm_siv_start(&siv, plans.ghash, &keys, counter);
    gcm_siv_decrypt(&siv, &key, text, text, sizeof text, counter, block);
    for (size_t at = 0; at < sizeof text; at += GCM_SIV_BLOCK) {
        block_encrypt_one(&key, block, counter);
        expect_same(text + at, block, sizeof block, "the keystream at %zu", at);
        store_le32(counter, load_le32(counter) + 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(twofish_follows_the_scripts),
        cmocka_unit_test(so_does_aes),
        cmocka_unit_test(the_counter_wraps_in_32_bits),
    };
    return cmocka_run_group_tests(tests, load_seine, unload_seine);
}
