/*
 * Authenticated encryption with Twofish-GCM. Only the name differs from AES-GCM.
 *
 *     aead seal|open HEX_KEY LABEL < input > output
 *
 * A sealed message is the nonce, the ciphertext and the tag. LABEL is authenticated, not stored.
 */
#include <openssl/evp.h>
#include <openssl/rand.h>
#include <string.h>

#include "support.h"

enum {
    KEY = 32,
    NONCE = 12,
    TAG = 16,
};

static EVP_CIPHER_CTX *start(bool sealing, struct bytes key, const unsigned char *nonce,
                             const char *label)
{
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(NULL, "TWOFISH-256-GCM", NULL);
    require(cipher, "Seine is not active");
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
    int length;
    require(context && EVP_CipherInit_ex2(context, cipher, key.data, nonce, sealing, NULL) &&
                EVP_CipherUpdate(context, NULL, &length, (const unsigned char *)label,
                                 (int)strlen(label)),
            "cannot start");
    EVP_CIPHER_free(cipher);
    return context;
}

static void seal_message(struct bytes key, const char *label, struct bytes text)
{
    unsigned char nonce[NONCE], tag[TAG];
    int length, rest;
    require(RAND_bytes(nonce, NONCE) > 0, "no randomness");

    EVP_CIPHER_CTX *context = start(true, key, nonce, label);
    require(EVP_EncryptUpdate(context, text.data, &length, text.data, (int)text.length) &&
                EVP_EncryptFinal_ex(context, text.data + length, &rest) &&
                EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, TAG, tag) > 0,
            "cannot encrypt");
    EVP_CIPHER_CTX_free(context);

    write_output(nonce, NONCE);
    write_output(text.data, text.length);
    write_output(tag, TAG);
}

static void open_message(struct bytes key, const char *label, struct bytes sealed)
{
    require(sealed.length >= NONCE + TAG, "the message is too short");
    unsigned char *text = sealed.data + NONCE, *tag = sealed.data + sealed.length - TAG;
    int length, rest;

    EVP_CIPHER_CTX *context = start(false, key, sealed.data, label);
    require(EVP_DecryptUpdate(context, text, &length, text, (int)(tag - text)) &&
                EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, TAG, tag) > 0 &&
                EVP_DecryptFinal_ex(context, text + length, &rest),
            "the message is not authentic");
    EVP_CIPHER_CTX_free(context);

    write_output(text, (size_t)(tag - text)); /* only once the tag is checked */
}

int main(int argc, char **argv)
{
    require(argc == 4 && (strcmp(argv[1], "seal") == 0 || strcmp(argv[1], "open") == 0),
            "usage: aead seal|open HEX_KEY LABEL < input > output");
    const struct bytes key = parse_hex(argv[2]);
    require(key.length == KEY, "the key must be 64 hex digits");

    const struct bytes input = read_input();
    if (strcmp(argv[1], "seal") == 0)
        seal_message(key, argv[3], input);
    else
        open_message(key, argv[3], input);
    free_bytes(input);
    free_bytes(key);
    return 0;
}
