/* The calls of the ciphers that read Botan's keys. tests/apps/botan_keys.sh opens real ones. */
#include <openssl/asn1.h>

#include "tests/support/sample.h"

enum {
    GCM,
    SIV,
    CBC,
    READERS,
};

enum {
    TEXT_BYTES = 100,
    ROOM = 256,
};

static const uint8_t zeros[ROOM];

/* An encrypted key as Botan lays it out, made with the ordinary ciphers. */
struct sealed {
    struct sample sample;
    uint8_t plaintext[128], text[ROOM], der[2 + 64];
    size_t length, der_length;
};

static void seal(struct sealed *sealed, int reader)
{
    static const char *const names[] = {"TWOFISH-256-GCM", "TWOFISH-256-SIV", "THREEFISH-512-CBC"};
    struct message *message = &sealed->sample.message;
    const size_t iv_length = reader == CBC ? 64 : 12, length = reader == CBC ? 128 : TEXT_BYTES;

    sample_init(&sealed->sample, names[reader]);
    message->iv_length = reader == SIV ? 0 : iv_length;
    message->aad = sealed->sample.iv;
    message->aad_length = reader == SIV ? iv_length : 0;
    memset(sealed->plaintext, 128 - TEXT_BYTES, sizeof sealed->plaintext);
    random_fill(sealed->plaintext, TEXT_BYTES);
    assert_int_equal(run_message(message, true, sealed->text + (reader == SIV ? 16 : 0),
                                 sealed->plaintext, length),
                     length);
    memcpy(sealed->text + (reader == SIV ? 0 : length), message->tag, message->tag_length);
    sealed->length = length + message->tag_length;
    sealed->der[0] = V_ASN1_OCTET_STRING;
    sealed->der[1] = (uint8_t)iv_length;
    memcpy(sealed->der + 2, sealed->sample.iv, iv_length);
    sealed->der_length = 2 + iv_length;
}

/* Returns the plaintext's length, or -1. */
static int open_sealed(const struct sealed *sealed, int reader, uint8_t *out, const uint8_t *in)
{
    EVP_CIPHER_CTX *context = new_cipher(key_reader_names[reader], false);
    int written = 0, last = 0;

    const bool updated =
        EVP_DecryptInit_ex2(context, NULL, sealed->sample.key, NULL,
                            PARAMS(OCTETS("alg_id_param", sealed->der, sealed->der_length))) &&
        EVP_DecryptUpdate(context, out, &written, in, (int)sealed->length);
    assert_int_equal(EVP_DecryptFinal_ex(context, out + written, &last), updated);
    EVP_CIPHER_CTX_free(context);
    return updated ? written + last : -1;
}

static void expect_failure(const struct sealed *sealed, int reader, const char *reason)
{
    uint8_t out[ROOM] = {0};
    assert_int_equal(open_sealed(sealed, reader, out, sealed->text), -1);
    expect_error(reason, "");
    expect_same(out, zeros, sizeof out, "%s's output after a failure", key_reader_names[reader]);
}

static void damage_is_refused(void **state)
{
    struct sealed sealed;

    for (int reader = 0; reader < READERS; reader++) {
        seal(&sealed, reader);
        /* Without a tag, only what reaches the padding is noticed. */
        for (size_t at = reader == CBC ? TEXT_BYTES - 64 : 0;
             at < (reader == CBC ? 64 : sealed.length); at++) {
            sealed.text[at] ^= 0x10;
            expect_failure(&sealed, reader, "bad decrypt");
            sealed.text[at] ^= 0x10;
        }
        assert_int_equal(open_sealed(&sealed, reader, sealed.text, sealed.text), TEXT_BYTES);
        expect_same(sealed.text, sealed.plaintext, TEXT_BYTES, "%s in place",
                    key_reader_names[reader]);
        sealed.length = reader == CBC ? 127 : 15;
        expect_failure(&sealed, reader, "wrong input length");
    }
}

static void other_parameters_are_refused(void **state)
{
    struct sealed sealed;

    for (int reader = 0; reader < READERS; reader++) {
        seal(&sealed, reader);
        sealed.der_length--;
        expect_failure(&sealed, reader, "bad parameter");
        sealed.der[1]--;
        expect_failure(&sealed, reader, reader == CBC ? "wrong IV length" : "bad decrypt");
        sealed.der[0] = V_ASN1_SEQUENCE | V_ASN1_CONSTRUCTED;
        expect_failure(&sealed, reader, "bad parameter");
    }
}

static void they_only_read(void **state)
{
    uint8_t out[ROOM];
    int written;

    for (const char *const *name = key_reader_names; *name; name++) {
        EVP_CIPHER_CTX *context = new_cipher(*name, false);
        assert_int_equal(EVP_CIPHER_CTX_get_block_size(context), 1);
        assert_int_equal(EVP_CIPHER_CTX_get_iv_length(context), 0);
        assert_in_range(EVP_CIPHER_CTX_get_key_length(context), 32, 64);
        assert_true(EVP_DecryptInit_ex2(context, NULL, zeros, zeros, NULL));
        assert_false(EVP_DecryptUpdate(context, out, &written, zeros, 64));
        expect_error("no IV set", "PKCS#8");
        assert_false(EVP_EncryptInit_ex2(context, NULL, zeros, NULL, NULL));
        expect_error("for reading only", "TWOFISH-256-CBC");
        assert_false(EVP_CipherUpdate(context, out, &written, zeros, 64));
        expect_error("no key set", "");
        EVP_CIPHER_CTX_free(context);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damage_is_refused),
        cmocka_unit_test(other_parameters_are_refused),
        cmocka_unit_test(they_only_read),
    };
    return cmocka_run_group_tests(tests, load_seine, unload_seine);
}
