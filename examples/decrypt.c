/* Decrypts what `openssl enc` cannot, from standard input to standard output. */
#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <string.h>

#include "support.h"

static const char usage[] =
    "usage: decrypt xts       CIPHER KEY SECTOR_BYTES FIRST_SECTOR\n"
    "       decrypt aead      CIPHER KEY NONCE TAG [AAD]    (GCM, EAX or OCB)\n"
    "       decrypt threefish CIPHER KEY TWEAK [IV]         (no IV for ECB)\n"
    "KEY, NONCE, TAG, AAD, TWEAK and IV are in hex.";

static struct bytes hex_argument(const char *text)
{
    const struct bytes bytes = parse_hex(text);
    require(bytes.data, "expected hex digits");
    return bytes;
}

/* The lengths come first, in a call of their own: they tell OpenSSL how much key and IV to read. */
static EVP_CIPHER_CTX *start(const char *name, struct bytes key, struct bytes iv,
                             const OSSL_PARAM *params)
{
    OSSL_PARAM lengths[] = {
        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_KEYLEN, &key.length),
        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_IVLEN, &iv.length),
        OSSL_PARAM_END,
    };
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(NULL, name, "provider=seine");
    require(cipher, "no such cipher, or Seine is not active");
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
    require(context && EVP_DecryptInit_ex2(context, cipher, NULL, NULL, NULL) &&
                EVP_CIPHER_CTX_set_params(context, lengths) &&
                EVP_CIPHER_CTX_set_padding(context, 0) &&
                EVP_DecryptInit_ex2(context, NULL, key.data, iv.data, params),
            "the cipher refuses these arguments");
    EVP_CIPHER_free(cipher);
    return context;
}

static bool decrypt_in_place(EVP_CIPHER_CTX *context, unsigned char *text, size_t length)
{
    int written, rest;
    return EVP_DecryptUpdate(context, text, &written, text, (int)length) &&
           EVP_DecryptFinal_ex(context, text + written, &rest);
}

/* Each sector is a message, and its IV is its number in little-endian order: dm-crypt's plain64. */
static void decrypt_xts(const char *name, struct bytes key, char **arguments, struct bytes text)
{
    const unsigned long long size = parse_number(arguments[0]);
    unsigned long long sector = parse_number(arguments[1]);
    require(size > 0 && text.length % size == 0, "the input is not a whole number of sectors");

    unsigned char iv[16] = {0};
    EVP_CIPHER_CTX *context = start(name, key, (struct bytes){iv, sizeof iv}, NULL);
    require(EVP_CIPHER_CTX_get_mode(context) == EVP_CIPH_XTS_MODE, "that is not an XTS cipher");
    for (size_t at = 0; at < text.length; at += size, sector++) {
        for (int i = 0; i < 8; i++)
            iv[i] = (unsigned char)(sector >> 8 * i);
        require(EVP_DecryptInit_ex2(context, NULL, NULL, iv, NULL) &&
                    decrypt_in_place(context, text.data + at, size),
                "cannot decrypt");
    }
    EVP_CIPHER_CTX_free(context);
}

static void decrypt_aead(const char *name, struct bytes key, char **arguments, struct bytes text)
{
    const struct bytes nonce = hex_argument(arguments[0]), tag = hex_argument(arguments[1]);
    const struct bytes aad = arguments[2] ? hex_argument(arguments[2]) : (struct bytes){NULL, 0};
    int length;

    EVP_CIPHER_CTX *context = start(name, key, nonce, NULL);
    const int mode = EVP_CIPHER_CTX_get_mode(context); /* EAX reports itself as GCM */
    require(mode == EVP_CIPH_GCM_MODE || mode == EVP_CIPH_OCB_MODE, "that is not GCM, EAX or OCB");
    if (mode == EVP_CIPH_OCB_MODE) /* which mixes the tag's length into its nonce */
        require(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, (int)tag.length, NULL) > 0,
                "wrong tag length");
    require(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, (int)tag.length, tag.data) > 0,
            "wrong tag length");
    require((!aad.data || EVP_DecryptUpdate(context, NULL, &length, aad.data, (int)aad.length)) &&
                decrypt_in_place(context, text.data, text.length),
            "the message is not authentic");
    EVP_CIPHER_CTX_free(context);
    free_bytes(nonce);
    free_bytes(tag);
    free_bytes(aad);
}

static void decrypt_threefish(const char *name, struct bytes key, char **arguments,
                              struct bytes text)
{
    const struct bytes tweak = hex_argument(arguments[0]);
    const struct bytes iv = arguments[1] ? hex_argument(arguments[1]) : (struct bytes){NULL, 0};
    const OSSL_PARAM params[] = {
        OSSL_PARAM_octet_string("tweak", tweak.data, tweak.length),
        OSSL_PARAM_END,
    };

    EVP_CIPHER_CTX *context = start(name, key, iv, params);
    require(decrypt_in_place(context, text.data, text.length), "cannot decrypt");
    EVP_CIPHER_CTX_free(context);
    free_bytes(tweak);
    free_bytes(iv);
}

int main(int argc, char **argv)
{
    void (*decrypt)(const char *, struct bytes, char **, struct bytes) = NULL;
    if (argc == 6 && strcmp(argv[1], "xts") == 0)
        decrypt = decrypt_xts;
    else if ((argc == 6 || argc == 7) && strcmp(argv[1], "aead") == 0)
        decrypt = decrypt_aead;
    else if ((argc == 5 || argc == 6) && strcmp(argv[1], "threefish") == 0)
        decrypt = decrypt_threefish;
    require(decrypt, usage);

    const struct bytes key = hex_argument(argv[3]), text = read_input();
    decrypt(argv[2], key, argv + 4, text);
    write_output(text.data, text.length);
    free_bytes(text);
    free_bytes(key);
    return 0;
}
