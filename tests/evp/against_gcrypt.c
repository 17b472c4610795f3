/* Key wrap and GCM-SIV against libgcrypt 1.10, with inputs that the benchmark's peers cannot take.
 */
#include "tests/support/sample.h"

#ifdef HAVE_GCRYPT
#include <gcrypt.h>

enum {
    MOST_TEXT = 40000
};

static uint8_t plaintext[MOST_TEXT], expected[MOST_TEXT + 16];

static gcry_cipher_hd_t open_peer(const struct message *message, int mode, unsigned flags)
{
    const int cipher = message->key_length == 16 ? GCRY_CIPHER_TWOFISH128 : GCRY_CIPHER_TWOFISH;
    gcry_cipher_hd_t peer;

    assert_int_equal(gcry_cipher_open(&peer, cipher, mode, flags), 0);
    assert_int_equal(gcry_cipher_setkey(peer, message->key, message->key_length), 0);
    /* It warns about an IV for key wrap that is less than a block, and uses only the start. */
    const size_t iv_length = mode == GCRY_CIPHER_MODE_AESWRAP ? 16 : message->iv_length;
    if (message->iv)
        assert_int_equal(gcry_cipher_setiv(peer, message->iv, iv_length), 0);
    return peer;
}

static void compare_wrap(const char *name, bool padded, size_t length)
{
    const size_t wrapped = (length + 15) / 8 * 8;
    struct sample sample;

    sample_init(&sample, name);
    /* libgcrypt takes no IV with padding. */
    if (padded || random_below(2))
        sample.message.iv = NULL;
    gcry_cipher_hd_t peer =
        open_peer(&sample.message, GCRY_CIPHER_MODE_AESWRAP, padded ? GCRY_CIPHER_EXTENDED : 0);
    assert_int_equal(gcry_cipher_encrypt(peer, expected, wrapped, plaintext, length), 0);
    gcry_cipher_close(peer);
    expect_ciphertext(&sample.message, plaintext, length, expected, wrapped);
}

static void compare_gcm_siv(const char *name, size_t length)
{
    struct sample sample;
    struct message *message = &sample.message;

    sample_init(&sample, name);
    message->aad = plaintext + 1;
    message->aad_length = random_below(2) ? random_below(34) : random_below(1000);
    gcry_cipher_hd_t peer = open_peer(message, GCRY_CIPHER_MODE_GCM_SIV, 0);
    assert_int_equal(gcry_cipher_authenticate(peer, message->aad, message->aad_length), 0);
    assert_int_equal(gcry_cipher_encrypt(peer, expected, length, plaintext, length), 0);
    assert_int_equal(gcry_cipher_gettag(peer, expected + length, 16), 0);
    gcry_cipher_close(peer);
    expect_ciphertext(message, plaintext, length, expected, length + 16);
}

static void compare_all(void)
{
    random_fill(plaintext, sizeof plaintext);
    for (size_t turn = 0; turn < repetitions(48) + 2; turn++) {
        const bool is_short = turn % 2;
        /* Past 42 units, the step's number fills more than a byte. */
        const size_t length = turn > 1 && turn < 40 ? turn / 2 : 1 + random_below(1000);
        compare_wrap(is_short ? "TWOFISH-128-WRAP" : "TWOFISH-256-WRAP", false,
                     16 + length / 8 * 8);
        compare_wrap(is_short ? "TWOFISH-128-WRAP-PAD" : "TWOFISH-256-WRAP-PAD", true, length);
        const char *gcm_siv = is_short ? "TWOFISH-128-GCM-SIV" : "TWOFISH-256-GCM-SIV";
        compare_gcm_siv(gcm_siv, length - 1);
        compare_gcm_siv(gcm_siv,
                        turn % 8 < 2 ? random_below(MOST_TEXT) : 256 * turn - 1 + random_below(3));
    }
}

static void agrees_at_every_level(void **state)
{
    at_every_level(compare_all);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_at_every_level)};
    return gcry_check_version("1.10.0") ? cmocka_run_group_tests(tests, load_seine, unload_seine)
                                        : EXIT_SKIP;
}

#else

int main(void)
{
    return EXIT_SKIP;
}

#endif
