#include "command/sealed/format/chunk.h"

#include <openssl/err.h>
#include <string.h>

enum {
    NONCE_BYTES = 12,
    /* Both ciphers can go on after a multiple of this, and then hold nothing back. */
    STEP_BYTES = 64,
};

EVP_CIPHER_CTX *chunk_context(OSSL_LIB_CTX *library, const struct file_keys *keys, bool seals)
{
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(
        library, keys->cipher == FILE_TWOFISH ? "TWOFISH-256-OCB" : "THREEFISH-512-OCB", NULL);
    EVP_CIPHER_CTX *context = cipher ? EVP_CIPHER_CTX_new() : NULL;

    if (context && !EVP_CipherInit_ex2(context, cipher, keys->derived.key, NULL, seals, NULL)) {
        EVP_CIPHER_CTX_free(context);
        context = NULL;
    }
    EVP_CIPHER_free(cipher);
    return context;
}

static bool set_nonce(EVP_CIPHER_CTX *context, uint64_t number, bool is_last)
{
    uint8_t nonce[NONCE_BYTES] = {[NONCE_BYTES - 1] = is_last};

    for (size_t i = 0; i < sizeof number; i++)
        nonce[NONCE_BYTES - 2 - i] = (uint8_t)(number >> 8 * i);
    return EVP_CipherInit_ex2(context, NULL, NULL, nonce, -1, NULL);
}

bool chunk_seal(EVP_CIPHER_CTX *context, uint8_t *out, struct chunk text)
{
    int written = 0;

    return set_nonce(context, text.number, text.is_last) &&
           EVP_CipherUpdate(context, out, &written, text.data, (int)text.length) &&
           EVP_CipherFinal_ex(context, out + written, &written) &&
           EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, TAG_BYTES, out + text.length) > 0;
}

/* Decrypts the rest of a message, whose tag follows those `length` bytes. */
static bool open_rest(EVP_CIPHER_CTX *context, uint8_t *out, uint8_t *in, size_t length,
                      bool *verifies)
{
    int written = 0;

    if (EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, TAG_BYTES, in + length) <= 0 ||
        !EVP_CipherUpdate(context, out, &written, in, (int)length))
        return false;
    *verifies = EVP_CipherFinal_ex(context, out + written, &written);
    if (!*verifies)
        ERR_clear_error();
    return true;
}

/* Only an empty text has an empty chunk. */
static size_t least_text(struct chunk chunk)
{
    return chunk.number > 0;
}

static bool open_as(EVP_CIPHER_CTX *context, uint8_t *out, struct chunk chunk, bool is_last,
                    bool *verifies)
{
    return set_nonce(context, chunk.number, is_last) &&
           open_rest(context, out, chunk.data, chunk.length - TAG_BYTES, verifies);
}

bool chunk_open(EVP_CIPHER_CTX *context, uint8_t *out, struct chunk chunk, enum verdict *verdict)
{
    bool verifies = false;

    *verdict = SOUND;
    if (chunk.length >= least_text(chunk) + TAG_BYTES &&
        !open_as(context, out, chunk, chunk.is_last, &verifies))
        return false;
    if (!verifies && chunk.length == CHUNK_BYTES) {
        *verdict = chunk.is_last ? SOUND_BUT_NOT_THE_END : SOUND_BUT_FOLLOWED;
        if (!open_as(context, out, chunk, !chunk.is_last, &verifies))
            return false;
    }
    if (!verifies) {
        *verdict = DAMAGED;
        memset(out, 0, (size_t)text_bytes_in(chunk.length));
    }
    return true;
}

/* Each length is tried on a copy of a context that has taken the steps before it, to save time. */
bool chunk_open_start(EVP_CIPHER_CTX *context, uint8_t *out, struct chunk *chunk,
                      enum verdict *verdict)
{
    EVP_CIPHER_CTX *copy = EVP_CIPHER_CTX_new();
    bool works = copy && set_nonce(context, chunk->number, true), verifies = false;
    size_t done = 0, length = least_text(*chunk);

    for (; works && length + TAG_BYTES < chunk->length; length++) {
        if (length == done + STEP_BYTES) {
            works =
                EVP_CipherUpdate(context, out + done, &(int){0}, chunk->data + done, STEP_BYTES);
            done = length;
        }
        works = works && EVP_CIPHER_CTX_copy(copy, context) &&
                open_rest(copy, out + done, chunk->data + done, length - done, &verifies);
        if (verifies)
            break;
    }
    EVP_CIPHER_CTX_free(copy);
    *verdict = verifies ? SOUND_BUT_FOLLOWED : DAMAGED;
    if (verifies)
        chunk->length = length + TAG_BYTES;
    else
        memset(out, 0, (size_t)text_bytes_in(chunk->length));
    return works;
}
