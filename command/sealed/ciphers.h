/* Chunks in the pipeline, whose pieces hold several each, and whose threads each need a context. */
#pragma once

#include "command/common/pieces.h"
#include "command/common/pipeline.h"
#include "command/sealed/format/chunk.h"

enum {
    CHUNKS_IN_PIECE = PIECE_BYTES / TEXT_BYTES,
    SEALED_PIECE_BYTES = CHUNKS_IN_PIECE * CHUNK_BYTES,
};

struct chunks chunks_of(const struct piece *piece, size_t size);

struct ciphers {
    EVP_CIPHER_CTX *contexts[MAX_THREADS];
};

/* Makes a context for each thread, and wipes the keys. */
void ciphers_start(struct ciphers *ciphers, struct file_keys *keys, bool seals, size_t threads);
void ciphers_end(struct ciphers *ciphers);
