/* One chunk of a Seine file: the STREAM construction over OCB. */
#pragma once

#include <openssl/evp.h>

#include "command/common/pieces.h"
#include "command/common/pipeline.h"
#include "command/sealed/keys.h"

enum {
    TEXT_BYTES = 65536,
    TAG_BYTES = 16,
    CHUNK_BYTES = TEXT_BYTES + TAG_BYTES,
    CHUNKS_IN_PIECE = PIECE_BYTES / TEXT_BYTES,
    SEALED_PIECE_BYTES = CHUNKS_IN_PIECE * CHUNK_BYTES,
};

struct chunk {
    uint8_t *data;
    size_t length; /* with the tag, once it is sealed */
    uint64_t number;
    bool is_last;
};

/* `size` is that of a full chunk: TEXT_BYTES or CHUNK_BYTES. An empty piece has one chunk. */
size_t chunk_count(const struct piece *piece, size_t size);
struct chunk chunk_at(const struct piece *piece, size_t index, size_t size);

/* The text in so many bytes of sealed chunks. */
uint64_t text_bytes_in(uint64_t sealed_bytes);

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
