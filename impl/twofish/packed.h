/*
 * Constant-time Twofish on a few blocks, with AVX-512's VBMI and GFNI. Each half of a block stays
 * packed in 64 bits, so a round's eight look-ups serve a "group": a block for each 64-bit word of a
 * vector. The includer includes avx2.h or avx512.h first, and defines widen() and narrow().
 */
#pragma once

#include "impl/twofish/mds_gfni.h"

enum {
    AVX512_GFNI = CPU_AVX512 | CPU_VBMI_GFNI,
    GROUP_BYTES = 2 * VEC_BYTES,
    MAX_GROUPS = 2,
};

/* Only a 64-byte register can index 128 entries. The bytes that widen() adds are undefined. */
ALWAYS_INLINE __m512i widen(vec x);
ALWAYS_INLINE vec narrow(__m512i x);

ALWAYS_INLINE vec32 repeat_half(uint32_t r0, uint32_t r1)
{
    return (vec32)vec_repeat64((uint64_t)r1 << 32 | r0);
}

ALWAYS_INLINE vec32 rotate_halves(vec32 halves, struct turns turns)
{
    return vec_rotr32(halves, repeat_half(turns.r0, turns.r1));
}

/* Rearranges the bytes of every 32-bit word. An index of 0x80 gives zero. */
ALWAYS_INLINE vec32 arrange_words(vec x, uint32_t order)
{
    vec32 orders = {0};
    UNROLLED
    for (uint32_t i = 0; i < VEC_BYTES / 4; i++)
        orders[i] = order + 0x04040404 * (i % 4);
    return (vec32)vec_shuffle(x, (vec)orders);
}

/*
 * Looks up the bytes of `x` that `mask` names, and leaves the others as they are. clang would split
 * a mask that it can see into further shuffles.
 */
ALWAYS_INLINE __m512i look_up_masked(const uint8_t table[128], __m512i x, __mmask64 mask)
{
    __asm__("" : "+Yk"(mask));
    return _mm512_mask2_permutex2var_epi8(_mm512_loadu_si512(table), x, mask,
                                          _mm512_loadu_si512(table + 64));
}

/* Passes the even bytes through S-box `box`, and the odd bytes through the next. */
ALWAYS_INLINE vec32 substitute_in_two(const struct twofish_schedule *schedule, size_t box, vec x)
{
    vec found[2];
    UNROLLED
    for (size_t top = 0; top < 2; top++) {
        const __m512i even =
            look_up_masked(schedule->sboxes[box] + 128 * top, widen(x), 0x5555555555555555);
        found[top] =
            narrow(look_up_masked(schedule->sboxes[box + 1] + 128 * top, even, 0xaaaaaaaaaaaaaaaa));
    }
    return (vec32)vec_select(x, found[0], found[1]);
}

ALWAYS_INLINE vec32 g_of_words(const struct twofish_schedule *schedule, vec x)
{
    const vec32 low = substitute_in_two(schedule, 0, x), high = substitute_in_two(schedule, 2, x);
    /* In this form the merging is one instruction. */
    const vec32 upper_bytes = (vec32)vec_opaque((vec)vec_repeat32(0xffff0000));
    const struct mds_multiples m = mds_multiples((vec)(low ^ ((low ^ high) & upper_bytes)));

    /* Each row of the matrix has a 01, a 5B and two EFs, but the first has a 5B for its last EF. */
    const vec32 early =
        (vec32)vec_opaque((vec)((vec32)m.by_5b >> 24 ^ arrange_words(m.by_5b, 0x03010002) ^
                                arrange_words(m.by_ef, 0x00000101)));
    return early ^ arrange_words(m.by_ef, 0x02030280) ^ arrange_words(m.by_01, 0x01020300);
}

/* The whole cipher but its whitening, on halves that are still owed their rotation. */
ALWAYS_INLINE void packed_rounds(const struct twofish_schedule *schedule, bool encrypting,
                                 vec32 halves[][2], size_t groups)
{
    const struct rotations rotations = twofish_rotations(encrypting);
    vec32 from[MAX_GROUPS], before[MAX_GROUPS];

    UNROLLED
    for (size_t i = 0; i < groups; i++)
        from[i] = halves[i][0], before[i] = halves[i][1];
    NOT_UNROLLED
    for (size_t turn = 0; turn < TWOFISH_ROUNDS; turn++) {
        const vec32 subkeys =
            (vec32)vec_repeat64(load_le64((const uint8_t *)round_keys(schedule, encrypting, turn)));
        /* Keeps the compiler from copying the S-boxes to the stack ahead of the loop. */
        __asm__ volatile("" : "+r"(schedule));
        UNROLLED
        for (size_t i = 0; i < groups; i++) {
            const vec32 to = (vec32)vec_fence((vec)rotate_halves(before[i], rotations.before_xor));
            const vec32 t = (vec32)vec_opaque(
                (vec)g_of_words(schedule, (vec)rotate_halves(from[i], rotations.before_g)));
            /* (T0, T1) + (T1, T0) + (0, T1) is the PHT. */
            const vec32 sum = (vec32)vec_opaque((vec)(t + subkeys)) + vec_swap_pairs(t);
            before[i] = from[i];
            from[i] = to ^ ((vec32)vec_opaque((vec)sum) + (t & repeat_half(0, UINT32_MAX)));
        }
    }
    UNROLLED
    for (size_t i = 0; i < groups; i++)
        halves[i][0] = before[i], halves[i][1] = from[i];
}

/* Takes the blocks in the lanes of `a` and `b` apart, into halves as the rounds want them. */
ALWAYS_INLINE void split_blocks(vec32 halves[2], vec a, vec b, bool encrypting)
{
    const struct turns on_entry = twofish_rotations(encrypting).on_entry;
    halves[0] = rotate_halves((vec32)vec_zip_low(a, b, 8), on_entry);
    halves[1] = rotate_halves((vec32)vec_zip_high(a, b, 8), on_entry);
}

ALWAYS_INLINE void join_blocks(vec blocks[2], const vec32 halves[2], bool encrypting)
{
    UNROLLED
    for (size_t i = 0; i < 2; i++)
        blocks[i] = (vec)rotate_halves(halves[i], twofish_rotations(encrypting).owed);
    vec_riffle(blocks, 2, 8, 1);
}

ALWAYS_INLINE void crypt_packed(const struct twofish_schedule *schedule, bool encrypting,
                                size_t groups, uint8_t *out, const uint8_t *in, const uint8_t *mask,
                                size_t blocks)
{
    for (size_t at = 0; at < blocks * TWOFISH_BLOCK; at += groups * GROUP_BYTES) {
        const vec first_keys = vec_broadcast(input_keys(schedule, encrypting));
        vec32 halves[MAX_GROUPS][2];

        UNROLLED
        for (size_t i = 0; i < groups; i++) {
            const uint8_t *group = in + at + i * GROUP_BYTES;
            split_blocks(halves[i], vec_load(group) ^ first_keys,
                         vec_load(group + VEC_BYTES) ^ first_keys, encrypting);
        }
        packed_rounds(schedule, encrypting, halves, groups);
        UNROLLED
        for (size_t i = 0; i < groups; i++) {
            const vec last_keys = vec_broadcast(input_keys(schedule, !encrypting));
            vec results[2];
            join_blocks(results, halves[i], encrypting);
            results[0] ^= last_keys, results[1] ^= last_keys;
            vec_store_batch(out, mask, at + i * GROUP_BYTES, results, 2);
        }
    }
}

/* The calls of a kernel that works on `groups` groups. */
#define PACKED_CALLS(prefix, groups)                                                               \
    static void prefix##_encrypt(const void *schedule, uint8_t *out, const uint8_t *in,            \
                                 const uint8_t *mask, size_t blocks)                               \
    {                                                                                              \
        crypt_packed(schedule, true, groups, out, in, mask, blocks);                               \
    }                                                                                              \
    static void prefix##_decrypt(const void *schedule, uint8_t *out, const uint8_t *in,            \
                                 const uint8_t *mask, size_t blocks)                               \
    {                                                                                              \
        crypt_packed(schedule, false, groups, out, in, mask, blocks);                              \
    }                                                                                              \
    enum {                                                                                         \
        prefix##_batch = (groups)*VEC_WORDS                                                        \
    }

/* The members of the descriptor of a kernel whose calls have this prefix. */
#define PACKED_KERNEL(prefix, label, batch_cycles)                                                 \
    .name = (label), .needs = AVX512_GFNI, .constant_time = true, .batch = prefix##_batch,         \
    .cycles = (batch_cycles), .stack = SMALL_STACK, .encrypt = prefix##_encrypt,                   \
    .decrypt = prefix##_decrypt
