/*
 * CTR. A constant-time kernel takes nearly as long for one block as for a batch, so the keystream
 * that a call leaves over serves the next ones. No branch depends on the counter.
 */
#pragma once

#include "impl/modes/stream.h"

enum {
    CTR_KEPT_BYTES = 256
};

/* Starts zeroed. */
struct ctr {
    /* Where the text has got to, however far ahead the keystream is. */
    struct stream stream;
    uint8_t keystream[CTR_KEPT_BYTES];
    uint16_t next, end; /* the part of `keystream` that is still unused */
    uint8_t calls;      /* since the restart, up to the number that asks for the widest batch */
    /* GCM counts in the last 32 bits. Otherwise the count is big-endian over the whole block. */
    bool only_32_bits;
};

/* Blocks that a mode wants encrypted in place, and that may share a batch with the counters. */
struct riders {
    uint8_t *blocks;
    size_t count;
};

/* Wipes the keystream and moves to a block boundary. Call for a new counter, key or tweak. */
void ctr_restart(struct ctr *ctr);

/* `out` may equal `in`. `riders` may be NULL, and its count becomes 0 if they got their ride. */
void ctr_crypt(struct block_key *key, struct ctr *ctr, uint8_t *out, const uint8_t *in,
               size_t length, struct riders *riders);
