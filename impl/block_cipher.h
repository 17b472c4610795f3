/*
 * What a mode needs to know about a block cipher.
 *
 * A cipher lists its kernels. A plan says which of them is fastest for each number of blocks, on
 * one CPU and under one set of settings. A key is a schedule bound to a plan.
 */
#pragma once

#include "impl/bytes.h"
#include "impl/cpu.h"
#include "impl/stack.h"
#include "impl/threefish/expanded_key.h"
#include "impl/twine/expanded_key.h"
#include "impl/twofish/expanded_key.h"

enum {
    MAX_BATCH_BYTES = 1536,
    MAX_BATCH = 192, /* blocks; longer inputs start on the same kernel as this many */
    MAX_PLAN_KERNELS = 8,
};

/*
 * out = cipher(in) XOR mask, where a NULL mask stands for zeros. Most modes are this call with
 * the right mask. `out` may equal `in` or `mask`. No pointer needs alignment.
 */
typedef void block_function(const void *schedule, uint8_t *out, const uint8_t *in,
                            const uint8_t *mask, size_t blocks);

/* For each of any number of blocks: state = encrypt(state XOR in), copied to `out` unless NULL. */
typedef void chain_function(const void *schedule, uint8_t *state, uint8_t *out, const uint8_t *in,
                            size_t blocks);

/* A kernel is given whole batches only, and at least one. Functions marked "?" may be NULL. */
struct block_kernel {
    const char *name;
    cpu_features needs;
    bool constant_time;
    size_t batch;           /* blocks processed together */
    unsigned cycles;        /* rough time for one batch, to choose a kernel for short inputs */
    unsigned switch_cycles; /* and what it costs to take over from another kernel */
    enum stack_class stack;

    /* ? Adds tables to the schedule. Runs once per key, before the first kernel that has it. */
    void (*prepare)(void *schedule);

    block_function *encrypt;
    block_function *decrypt;

    /* ? Having this function is what makes a kernel serial. */
    chain_function *chain;
    /* ? CTR, big-endian over the whole block. Leaves `counter` as it was. `in` may be NULL. */
    void (*ctr)(const void *schedule, const uint8_t *counter, uint8_t *out, const uint8_t *in,
                size_t blocks);
    /* ? XTS. Advances `tweak`, which is already encrypted. */
    void (*xts)(const void *schedule, bool encrypting, uint8_t *tweak, uint8_t *out,
                const uint8_t *in, size_t blocks);
};

/* Fills the part of the schedule that all of a cipher's kernels share. */
struct block_keying {
    cpu_features needs;
    bool constant_time;
    enum stack_class stack;
    void (*set_key)(void *schedule, const uint8_t *key, size_t length);
};

/* Each list has the best first, and ends with a portable, constant-time entry and then NULL. */
struct block_cipher {
    const char *name;
    size_t block_size;
    const struct block_keying *const *keyings;
    const struct block_kernel *const *kernels;
};

struct block_plan {
    const struct block_cipher *cipher;
    const struct block_keying *keying;
    size_t count;
    /* Those that may run, up to the first serial one. */
    const struct block_kernel *kernels[MAX_PLAN_KERNELS];
    /* For each kernel, the bit that stands for its tables, or 0. */
    uint8_t tables[MAX_PLAN_KERNELS];
    /* Which kernel starts on n blocks. It takes its whole batches, or pads if there is none. */
    uint8_t route[MAX_BATCH + 1];
};

/* Starts zeroed. Holds no pointer into itself, so it may be copied. */
struct block_key {
    union {
        struct twofish_schedule twofish;
        struct twine_schedule twine;
        struct threefish_schedule threefish;
    } schedule;
    const struct block_plan *plan;
    size_t block_size;       /* the cipher's, which a short call would wait three loads for */
    unsigned prepared, used; /* tables that are built, and that a kernel has read */
    uintptr_t stack_floor;   /* how low its kernels may have gone since the last wipe, or 0 */
};

extern const struct block_cipher twofish, twine, threefish256, threefish512, threefish1024;

void block_plan_init(struct block_plan *plan, const struct block_cipher *cipher, cpu_features cpu,
                     bool constant_time);

/* The caller has checked that the cipher takes a key of this length. */
void block_set_key(struct block_key *key, const struct block_plan *plan, const uint8_t *bytes,
                   size_t length);

/* The kernel calls above, for any number of blocks. */
void block_encrypt(struct block_key *key, uint8_t *out, const uint8_t *in, const uint8_t *mask,
                   size_t blocks);
void block_decrypt(struct block_key *key, uint8_t *out, const uint8_t *in, const uint8_t *mask,
                   size_t blocks);
void block_chain(struct block_key *key, uint8_t *state, uint8_t *out, const uint8_t *in,
                 size_t blocks);

/* The kernel to start on this many blocks, ready to be called on `key->schedule`. */
const struct block_kernel *block_choose(struct block_key *key, size_t blocks);

/* Says that a function of this class is about to work on the key, called by this call's caller. */
void block_note_stack(struct block_key *key, enum stack_class stack);

/*
 * How much to give wipe_stack() after a call into a mode: enough for the mode's own frames and
 * buffers, and for every kernel that has run on the key. The count then starts again.
 */
size_t block_stack_used(struct block_key *key);

/* Encrypts one block. `out` may equal `in`. */
void block_encrypt_one(struct block_key *key, uint8_t *out, const uint8_t *in);

static inline size_t block_size(const struct block_key *key)
{
    return key->block_size;
}

static inline size_t in_whole_batches(const struct block_kernel *kernel, size_t blocks)
{
    /* Short calls would feel a division, and their kernels' widths are powers of two. */
    const size_t batch = kernel->batch;
    return batch & (batch - 1) ? blocks - blocks % batch : blocks & ~(batch - 1);
}

/* length / block_size, without a division. */
static inline size_t whole_blocks(const struct block_key *key, size_t length)
{
    return length >> __builtin_ctz((unsigned)block_size(key));
}
