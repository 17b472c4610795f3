/*
 * What a mode needs to know about a block cipher.
 *
 * A cipher lists its kernels. A plan is the choice among them for one CPU and one set of
 * settings: wide kernels for bulk data, then a serial one. A key is a schedule bound to a plan.
 */
#pragma once

#include "impl/bytes.h"
#include "impl/cpu.h"
#include "impl/threefish/schedule.h"
#include "impl/twine/schedule.h"
#include "impl/twofish/schedule.h"

enum {
    MAX_BLOCK_BYTES = 128,
    MAX_BATCH_BYTES = 1024,
    MAX_PLAN_KERNELS = 3,
    PREPARE_STACK = 512, /* the most that any `prepare` leaves secrets in */
};

/*
 * out = cipher(in) XOR mask, where a NULL mask stands for zeros. Most modes are this call with
 * the right mask. `out` may equal `in` or `mask`. No pointer needs alignment.
 */
typedef void block_function(const void *schedule, uint8_t *out, const uint8_t *in,
                            const uint8_t *mask, size_t blocks);

/* A kernel is given whole batches only, and at least one. Functions marked "?" may be NULL. */
struct block_kernel {
    const char *name;
    cpu_features needs;
    bool constant_time;
    size_t batch;    /* blocks processed together */
    unsigned cycles; /* rough time for one batch, to choose a kernel for short inputs */
    /* The most stack that a call leaves secrets in: for keying, for `chain`, and for the rest. */
    size_t key_stack, chain_stack, stack;

    /* ? Fills the part of the schedule that all of the cipher's kernels share. */
    void (*set_key)(void *schedule, const uint8_t *key, size_t length);
    /* ? Adds what only this kernel needs. Runs once per key, before the kernel's first use. */
    void (*prepare)(void *schedule);

    block_function *encrypt;
    block_function *decrypt;

    /*
     * ? For each of any number of blocks: state = encrypt(state XOR in), copied to `out` unless
     * that is NULL. Having this function is what makes a kernel serial.
     */
    void (*chain)(const void *schedule, uint8_t *state, uint8_t *out, const uint8_t *in,
                  size_t blocks);
    /* ? CTR, big-endian over the whole block. Leaves `counter` as it was. */
    void (*ctr)(const void *schedule, const uint8_t *counter, uint8_t *out, const uint8_t *in,
                size_t blocks);
    /* ? XTS. Advances `tweak`, which is already encrypted. */
    void (*xts)(const void *schedule, bool encrypting, uint8_t *tweak, uint8_t *out,
                const uint8_t *in, size_t blocks);
};

struct block_cipher {
    const char *name;
    size_t block_size;
    /* Best first, ending with a portable, constant-time, serial kernel and then NULL. */
    const struct block_kernel *const *kernels;
};

struct block_plan {
    const struct block_cipher *cipher;
    const struct block_kernel *keying;
    size_t count;
    const struct block_kernel *kernels[MAX_PLAN_KERNELS];
    /* The fewest blocks for which a kernel, on a padded batch, beats the next one. */
    size_t break_even[MAX_PLAN_KERNELS];
};

/* Starts zeroed. Holds no pointer into itself, so it may be copied. */
struct block_key {
    union {
        struct twofish_schedule twofish;
        struct twine_schedule twine;
        struct threefish_schedule threefish;
    } schedule;
    const struct block_plan *plan;
    unsigned prepared; /* one bit for each kernel of the plan */
};

extern const struct block_cipher twofish, twine, threefish256, threefish512, threefish1024;

void block_plan_init(struct block_plan *plan, const struct block_cipher *cipher, cpu_features cpu,
                     bool constant_time);

/* The caller has checked that the cipher takes a key of this length. */
void block_set_key(struct block_key *key, const struct block_plan *plan, const uint8_t *bytes,
                   size_t length);

/* The kernel calls above, for any number of blocks. They wipe the stack behind them. */
void block_encrypt(struct block_key *key, uint8_t *out, const uint8_t *in, const uint8_t *mask,
                   size_t blocks);
void block_decrypt(struct block_key *key, uint8_t *out, const uint8_t *in, const uint8_t *mask,
                   size_t blocks);
void block_chain(struct block_key *key, uint8_t *state, uint8_t *out, const uint8_t *in,
                 size_t blocks);

/* These do as many whole batches as a fused loop can, perhaps none, and return the blocks done. */
size_t block_fused_ctr(struct block_key *key, const uint8_t *counter, uint8_t *out,
                       const uint8_t *in, size_t blocks);
size_t block_fused_xts(struct block_key *key, bool encrypting, uint8_t *tweak, uint8_t *out,
                       const uint8_t *in, size_t blocks);

/* Encrypts one block. `out` may equal `in`. */
void block_encrypt_one(struct block_key *key, uint8_t *out, const uint8_t *in);

static inline size_t block_size(const struct block_key *key)
{
    return key->plan->cipher->block_size;
}

/* length / block_size, without a division. */
static inline size_t whole_blocks(const struct block_key *key, size_t length)
{
    return length >> __builtin_ctz((unsigned)block_size(key));
}
