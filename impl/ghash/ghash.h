/*
 * POLYVAL (RFC 8452), and GHASH as POLYVAL on byte-reversed blocks, which needs no bit reversal.
 * Every kernel is constant-time.
 */
#pragma once

#include "impl/bytes.h"
#include "impl/cpu.h"

enum {
    GHASH_BLOCK = 16,
    GHASH_POWERS = 16,
};

struct ghash_key {
    /* H^16 down to H, low word first. */
    uint64_t powers[GHASH_POWERS][2];
    const struct ghash_kernel *kernel;
};

typedef void absorb_function(const struct ghash_key *key, uint8_t state[GHASH_BLOCK],
                             const uint8_t *data, size_t blocks);

struct ghash_kernel {
    const char *name;
    cpu_features needs;
    /* Fills in the higher powers, if the kernel uses them. May be NULL. */
    void (*expand)(struct ghash_key *key);
    absorb_function *absorb, *absorb_polyval;
};

/* Best first, ending with NULL. */
extern const struct ghash_kernel *const ghash_kernels[];
extern const struct ghash_kernel ghash_avx512, ghash_avx2, ghash_pclmul, ghash_pmull,
    ghash_portable;

const struct ghash_kernel *ghash_choose(cpu_features cpu);
void ghash_set_key(struct ghash_key *key, const struct ghash_kernel *kernel,
                   const uint8_t h[GHASH_BLOCK]);
void ghash_absorb(const struct ghash_key *key, uint8_t state[GHASH_BLOCK], const uint8_t *data,
                  size_t blocks);

void polyval_set_key(struct ghash_key *key, const struct ghash_kernel *kernel,
                     const uint8_t h[GHASH_BLOCK]);
void polyval_absorb(const struct ghash_key *key, uint8_t state[GHASH_BLOCK], const uint8_t *data,
                    size_t blocks);
