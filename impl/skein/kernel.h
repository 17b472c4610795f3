/* Skein's kernels, and the choice among them. All are constant-time. */
#pragma once

#include "impl/threefish/threefish.h"

enum {
    SKEIN_MAX_WORDS = THREEFISH_MAX_WORDS,
    SKEIN_MAX_BYTES = 8 * SKEIN_MAX_WORDS,
    SKEIN_SIZES = 3,
    SKEIN_BATCH_BYTES = 1024, /* of output or node hashes, from the widest kernel */
};

/* Flags in the high word of a UBI tweak. */
static const uint64_t UBI_BIT_PAD = 1ULL << 55, UBI_FIRST = 1ULL << 62, UBI_FINAL = 1ULL << 63;

/*
 * Chains `count` blocks, at least one. The position in tweak[0] grows by `step` before each, and
 * UBI_FIRST is cleared from tweak[1] after it.
 */
typedef void skein_compress_function(uint64_t *chain, uint64_t tweak[2], const uint8_t *blocks,
                                     size_t count, size_t step);

struct skein_serial_kernel {
    const char *name;
    cpu_features needs;
    size_t stack; /* its class */
    skein_compress_function *compress;
    bool wipes_its_frame; /* which is quicker than wiping a class, and shows in short messages */
};

/* Consecutive, complete nodes of one level of a tree. */
struct skein_nodes {
    const uint64_t *chain;
    uint64_t flags; /* type and level */
    uint64_t position;
    const uint8_t *data;
    size_t node_bytes;
    size_t count;
};

struct skein_lanes_kernel {
    const char *name;
    cpu_features needs;
    size_t lanes;
    size_t break_even;                /* the fewest lanes in use that beat the serial kernel */
    size_t nodes_stack, output_stack; /* classes */
    /* Hashes from 1 to `lanes` nodes. Always writes `lanes` results. */
    void (*hash_nodes)(uint8_t *results, const struct skein_nodes *nodes, size_t words);
    /* Output blocks from number `first` on, in whole batches, XORed with any mask. */
    void (*output)(const struct threefish_schedule *schedule, uint64_t first, uint8_t *out,
                   const uint8_t *mask, size_t blocks);
};

/* Best first, ending with NULL. Each points to kernels for 256, 512 and 1024 bits, or to zeros. */
extern const struct skein_serial_kernel *const skein_serial_kernels[];
extern const struct skein_lanes_kernel *const skein_lanes_kernels[];

skein_compress_function skein512_halves, skein1024_halves;

extern const struct skein_serial_kernel skein_portable[SKEIN_SIZES];
extern const struct skein_lanes_kernel skein_avx512[SKEIN_SIZES], skein_avx2_five[SKEIN_SIZES],
    skein_avx2[SKEIN_SIZES];

struct skein_plan {
    size_t size; /* of the state, in bytes */
    const struct skein_serial_kernel *serial;
    const struct skein_lanes_kernel *lanes;       /* NULL on a CPU without one */
    const struct skein_lanes_kernel *fewer_lanes; /* the narrowest, for what is left, or NULL */
};

/* 0, 1 or 2 for a state of 32, 64 or 128 bytes. */
static inline size_t skein_size_index(size_t size)
{
    return size / 64;
}

/* Call this from the function that called the serial kernel. */
ALWAYS_INLINE void skein_wipe_serial(const struct skein_plan *plan)
{
    if (!plan->serial->wipes_its_frame)
        wipe_stack(plan->serial->stack);
}

/* The serial kernel's `compress`, with the stack wiped behind it. */
static inline void skein_compress(const struct skein_plan *plan, uint64_t *chain, uint64_t tweak[2],
                                  const uint8_t *blocks, size_t count, size_t step)
{
    plan->serial->compress(chain, tweak, blocks, count, step);
    skein_wipe_serial(plan);
}

void skein_plan_init(struct skein_plan *plan, size_t size, cpu_features cpu);
