/*
 * One chunk of a Seine file: the STREAM construction over OCB. False or NULL means that libcrypto
 * failed, and never that a chunk is damaged.
 */
#pragma once

#include <openssl/evp.h>

#include "command/sealed/format/keys.h"

enum verdict {
    SOUND,
    /* These two are authentic, but the file does not end where it should. */
    SOUND_BUT_NOT_THE_END,
    SOUND_BUT_FOLLOWED,
    DAMAGED,
};

/* One thread can seal, or open, any number of chunks with the result. */
EVP_CIPHER_CTX *chunk_context(OSSL_LIB_CTX *library, const struct file_keys *keys, bool seals);

/* Writes as many bytes as the text has, and a tag. */
bool chunk_seal(EVP_CIPHER_CTX *context, uint8_t *out, struct chunk text);

/* The text of a damaged chunk is zeros. `out` must not be the chunk, which may be tried twice. */
bool chunk_open(EVP_CIPHER_CTX *context, uint8_t *out, struct chunk chunk, enum verdict *verdict);

/*
 * Looks for a last chunk at the start of a damaged one, since other bytes may follow a file's end.
 * If there is one, this cuts `chunk` to it, and does as chunk_open(). It tries a tag at every
 * length, which takes as long as opening some thousands of chunks.
 */
bool chunk_open_start(EVP_CIPHER_CTX *context, uint8_t *out, struct chunk *chunk,
                      enum verdict *verdict);
