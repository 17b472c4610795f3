/* Twofish: what its kernels share, and family keys. Section numbers are the Twofish paper's. */
#pragma once

#include "impl/block_cipher.h"

typedef uint32_t four_words __attribute__((vector_size(16)));

/* The 4-bit boxes t0 to t3 that make up q0 and q1 (4.3.5). */
static const uint8_t twofish_t[2][4][16] = {
    {{8, 1, 7, 13, 6, 15, 3, 2, 0, 11, 5, 9, 14, 12, 10, 4},
     {14, 12, 11, 8, 1, 2, 3, 5, 15, 4, 10, 6, 7, 0, 9, 13},
     {11, 10, 5, 14, 6, 13, 9, 0, 12, 8, 15, 3, 2, 4, 7, 1},
     {13, 7, 15, 4, 1, 2, 6, 14, 9, 11, 3, 0, 8, 5, 12, 10}},
    {{2, 8, 11, 13, 15, 7, 6, 14, 3, 1, 9, 4, 0, 10, 12, 5},
     {1, 14, 2, 11, 4, 12, 3, 7, 6, 13, 10, 5, 15, 9, 0, 8},
     {4, 12, 7, 5, 1, 6, 9, 10, 0, 14, 13, 8, 2, 11, 3, 15},
     {11, 9, 5, 1, 12, 3, 13, 14, 6, 4, 7, 15, 2, 0, 8, 10}},
};

extern const uint8_t twofish_q[2][256];

/* For each stage of h, the two steps of its q's as polynomials: see portable.c. */
extern const uint64_t twofish_q_polynomials[5][2][15];

/*
 * Whether each byte meets q0 or q1 at each stage of h (4.3.2). The stages run from k down to 0,
 * and every stage i but the last is followed by key word i - 1.
 */
static const uint8_t twofish_q_choice[5][4] = {
    {1, 0, 1, 0}, {0, 0, 1, 1}, {0, 1, 0, 1}, {1, 1, 0, 0}, {1, 0, 0, 1},
};

/* The four subkeys that whiten a block on its way in. Those for the way out are the other way's. */
ALWAYS_INLINE const uint32_t *input_keys(const struct twofish_schedule *schedule, bool encrypting)
{
    return schedule->subkeys + (encrypting ? 0 : TWOFISH_OUTPUT_KEYS);
}

/* The two subkeys of the round that runs `turn`th. */
ALWAYS_INLINE const uint32_t *round_keys(const struct twofish_schedule *schedule, bool encrypting,
                                         size_t turn)
{
    return schedule->subkeys + TWOFISH_ROUND_KEYS +
           2 * (encrypting ? turn : TWOFISH_ROUNDS - 1 - turn);
}

/* How far to rotate each word of a half to the right. */
struct turns {
    unsigned r0, r1;
};

/*
 * A round ends by rotating one word of the half that it fed. A kernel may leave that rotation
 * `owed`, and merge it with the ones that come before g and before the half is next fed.
 * `on_entry` undoes it, to bring a block's halves into the same form.
 */
struct rotations {
    struct turns owed, on_entry, before_g, before_xor;
};

ALWAYS_INLINE struct rotations twofish_rotations(bool encrypting)
{
    return encrypting ? (struct rotations){{1, 0}, {31, 0}, {1, 24}, {1, 31}}
                      : (struct rotations){{0, 1}, {0, 31}, {0, 25}, {31, 1}};
}

/* Starts a key setup: sets `key_words` and `sbox_key`. */
void twofish_set_sbox_key(struct twofish_schedule *schedule, const uint8_t *key, size_t length);

/* Ends it, given h[i] = h(i * rho, Me) for even i and h(i * rho, Mo) for odd i (4.3.4). */
void twofish_set_subkeys(struct twofish_schedule *schedule, const uint32_t h[TWOFISH_SUBKEYS]);

/* The `prepare` function of the table kernels. */
void twofish_prepare_tables(void *schedule);

/* q0 on each of eight bytes, in constant time. */
uint64_t twofish_q0(uint64_t bytes);

enum {
    TWOFISH_FAMILY_KEY = 32
};

/* What a family key adds to every key set under it (11.8). */
struct twofish_family {
    uint8_t t0[32], t1[32];
    uint8_t t2_t3_t4[3 * TWOFISH_BLOCK];
};

/* Uses `scratch` as working space, and leaves the family key in it. */
void twofish_family_init(struct twofish_family *family, struct block_key *scratch,
                         const struct block_plan *plan,
                         const uint8_t family_key[TWOFISH_FAMILY_KEY]);

void twofish_family_set_key(const struct twofish_family *family, struct block_key *key,
                            const struct block_plan *plan, const uint8_t *bytes, size_t length);

extern const struct block_keying twofish_avx512_keying, twofish_avx2_keying, twofish_ssse3_keying,
    twofish_neon_keying, twofish_tables_keying, twofish_portable_keying;

extern const struct block_kernel twofish_avx512_wide, twofish_avx512, twofish_avx512_half,
    twofish_avx512_sixteen, twofish_avx512_eight, twofish_avx512_serial, twofish_avx2,
    twofish_avx2_half, twofish_avx2_eight, twofish_avx2_four, twofish_avx2_serial, twofish_ssse3,
    twofish_ssse3_half, twofish_ssse3_serial, twofish_neon, twofish_neon_half, twofish_neon_serial,
    twofish_intel_tables, twofish_bmi2_tables, twofish_tables, twofish_bit_sliced, twofish_portable;
