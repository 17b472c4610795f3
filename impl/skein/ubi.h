/* UBI, the chaining mode that everything in Skein is made of (section 3.4 of its paper). */
#pragma once

#include "impl/skein/kernel.h"

/* In the order in which Skein processes them. */
enum ubi_type {
    UBI_KEY = 0,
    UBI_CONFIGURATION = 4,
    UBI_PERSONALIZATION = 8,
    UBI_PUBLIC_KEY = 12,
    UBI_KEY_IDENTIFIER = 16,
    UBI_NONCE = 20,
    UBI_MESSAGE = 48,
    UBI_OUTPUT = 63,
};

/* A chaining value. Only as many words as the state has are used. */
struct skein_chain {
    uint64_t words[SKEIN_MAX_WORDS];
};

struct ubi {
    struct skein_chain chain;
    uint64_t tweak[2]; /* positions stop at 2^64 bytes, short of the paper's 2^96 */
    size_t buffered;
    uint8_t buffer[SKEIN_MAX_BYTES]; /* holds the last block back, to flag it as final */
};

static inline uint64_t ubi_flags(enum ubi_type type, size_t tree_level)
{
    return (uint64_t)type << 56 | (uint64_t)tree_level << 48;
}

void ubi_start(struct ubi *ubi, const struct skein_chain *chain, uint64_t flags, uint64_t position);
void ubi_update(struct ubi *ubi, const struct skein_plan *plan, const uint8_t *data, size_t length);

/* Leaves the result in ubi->chain. `final_bits` is 0, or how many bits of the last byte count. */
void ubi_finish(struct ubi *ubi, const struct skein_plan *plan, unsigned final_bits);

/* All three steps, in place. */
void ubi_absorb(struct skein_chain *chain, const struct skein_plan *plan, enum ubi_type type,
                const uint8_t *data, size_t length);

void skein_chain_to_bytes(uint8_t *out, const struct skein_chain *chain, size_t size);
void skein_chain_from_bytes(struct skein_chain *chain, const uint8_t *in, size_t size);
