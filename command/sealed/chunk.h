/* One chunk of a Seine file: the STREAM construction over OCB. */
#pragma once

#include <openssl/evp.h>

#include "command/common/pieces.h"
#include "command/common/pipeline.h"
#include "command/sealed/format/layout.h"
#include "command/sealed/keys.h"

enum {
    CHUNKS_IN_PIECE = PIECE_BYTES / TEXT_BYTES,
    SEALED_PIECE_BYTES = CHUNKS_IN_PIECE * CHUNK_BYTES,
};

struct chunks chunks_of(const struct piece *piece, size_t size);

/* A keyed context for each thread. */
struct chunk_cipher {
    EVP_CIPHER_CTX *contexts[MAX_THREADS];
};

/* Wipes the keys. */
void chunk_cipher_start(struct chunk_cipher *cipher, struct file_keys *keys, bool encrypting,
                        size_t threads);
void chunk_cipher_end(struct chunk_cipher *cipher);

/* Writes the text's length and a tag. */
void chunk_seal(EVP_CIPHER_CTX *context, uint8_t *out, struct chunk text);

enum verdict {
    SOUND,
    /* These two are full and authentic, but the file does not end where it should. */
    SOUND_BUT_NOT_THE_END,
    SOUND_BUT_FOLLOWED,
    DAMAGED,
};

/* The text of a damaged chunk is zeros. `out` must not be the chunk, which may be tried twice. */
enum verdict chunk_open(EVP_CIPHER_CTX *context, uint8_t *out, struct chunk chunk);

/* Sets the piece's fault, for any verdict but SOUND. */
void chunk_blame(struct piece *piece, struct chunk chunk, enum verdict verdict);
