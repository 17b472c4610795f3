#include "command/sealed/chunk.h"

#include <inttypes.h>
#include <openssl/err.h>

#include "command/common/library.h"
#include "command/common/report.h"

enum {
    NONCE_BYTES = 12,
};

struct chunks chunks_of(const struct piece *piece, size_t size)
{
    return (struct chunks){piece->data, piece->length, size, piece->offset / size, piece->is_last};
}

void chunk_cipher_start(struct chunk_cipher *cipher, struct file_keys *keys, bool encrypting,
                        size_t threads)
{
    const char *name = keys->cipher == FILE_TWOFISH ? "TWOFISH-256-OCB" : "THREEFISH-512-OCB";

    *cipher = (struct chunk_cipher){0};
    for (size_t i = 0; i < threads; i++) {
        cipher->contexts[i] = new_cipher_context(name, encrypting);
        require(EVP_CipherInit_ex2(cipher->contexts[i], NULL, keys->derived.key, NULL, -1, NULL));
    }
    OPENSSL_cleanse(keys, sizeof *keys);
}

void chunk_cipher_end(struct chunk_cipher *cipher)
{
    for (size_t i = 0; i < MAX_THREADS; i++)
        EVP_CIPHER_CTX_free(cipher->contexts[i]);
}

/* Returns what final does, which when decrypting says whether the tag is right. */
static bool crypt_text(EVP_CIPHER_CTX *context, uint8_t *out, struct chunk chunk, uint8_t *tag)
{
    uint8_t nonce[NONCE_BYTES] = {[NONCE_BYTES - 1] = chunk.is_last};
    int written = 0, rest;

    for (size_t i = 0; i < sizeof chunk.number; i++)
        nonce[NONCE_BYTES - 2 - i] = (uint8_t)(chunk.number >> 8 * i);
    require(EVP_CipherInit_ex2(context, NULL, NULL, nonce, -1, NULL) &&
            (!tag || EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, TAG_BYTES, tag) > 0) &&
            EVP_CipherUpdate(context, out, &written, chunk.data, (int)chunk.length));
    return EVP_CipherFinal_ex(context, out + written, &rest);
}

void chunk_seal(EVP_CIPHER_CTX *context, uint8_t *out, struct chunk text)
{
    require(crypt_text(context, out, text, NULL) &&
            EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, TAG_BYTES, out + text.length) > 0);
}

static bool verifies(EVP_CIPHER_CTX *context, uint8_t *out, struct chunk chunk)
{
    /* Only an empty text has an empty chunk. */
    if (chunk.length < TAG_BYTES || (chunk.length == TAG_BYTES && chunk.number > 0))
        return false;
    chunk.length -= TAG_BYTES;
    return crypt_text(context, out, chunk, chunk.data + chunk.length);
}

enum verdict chunk_open(EVP_CIPHER_CTX *context, uint8_t *out, struct chunk chunk)
{
    struct chunk other = chunk;

    if (verifies(context, out, chunk))
        return SOUND;
    other.is_last = !chunk.is_last;
    const bool is_sound = chunk.length == CHUNK_BYTES && verifies(context, out, other);
    ERR_clear_error();
    if (is_sound)
        return chunk.is_last ? SOUND_BUT_NOT_THE_END : SOUND_BUT_FOLLOWED;
    memset(out, 0, (size_t)text_bytes_in(chunk.length));
    return DAMAGED;
}

void chunk_blame(struct piece *piece, struct chunk chunk, enum verdict verdict)
{
    const uint64_t offset = chunk_offset(chunk.number);
    struct text fault = text_in(piece->fault, sizeof piece->fault);

    if (chunk.length == 0 || verdict == SOUND_BUT_NOT_THE_END)
        text_print(&fault,
                   "the file is cut short at a chunk boundary, after %" PRIu64
                   " bytes; get a whole copy",
                   offset + chunk.length);
    else if (chunk.is_last || verdict == SOUND_BUT_FOLLOWED)
        text_print(&fault,
                   "the last chunk at offset %" PRIu64
                   " is damaged, cut short or extended; get another copy",
                   offset);
    else
        text_print(&fault, "the chunk at offset %" PRIu64 " is damaged; get another copy", offset);
    text_add(&fault, ", or try decrypt --salvage");
}
