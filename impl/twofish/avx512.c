/* Twofish's vector kernels on AVX-512 with VBMI and GFNI. */
#include "impl/vector/avx512.h"

#define PREPARE_SBOXES NULL
#define SKEW_SETS true
#define SERIAL_BLOCKS VEC_LANES

/* VPERMT2B reads q's own tables. */
struct q_tables {
    const uint8_t (*q)[256];
};

#include "impl/twofish/sliced.h"
#include "impl/twofish/vector_key.h"
#include "impl/twofish/vector_serial.h"

ALWAYS_INLINE vec look_up_128(const uint8_t table[128], vec x)
{
    return (vec)_mm512_permutex2var_epi8((__m512i)vec_load(table), (__m512i)x,
                                         (__m512i)vec_load(table + 64));
}

ALWAYS_INLINE vec look_up_256(const uint8_t table[256], vec x)
{
    return vec_select(x, look_up_128(table, x), look_up_128(table + 128, x));
}

/*
 * GFNI's own field is AES's, but a constant factor in any field is an 8-by-8 bit matrix. The matrix
 * is kept in a register, so that no compiler folds its broadcast into a memory operand.
 */
ALWAYS_INLINE vec times_matrix(vec y, uint64_t matrix)
{
    return (vec)_mm512_gf2p8affine_epi64_epi8((__m512i)y,
                                              (__m512i)vec_opaque((vec)vec_repeat64(matrix)), 0);
}

/* The matrices of these constants in the MDS field. */
static const uint64_t OVER_X2 = 0x0409122143820102, X = 0x800102840890a040,
                      X2_PLUS_1 = 0x4182054a94689020, X2_PLUS_X_PLUS_1 = 0xc18307ce9cf83060;

ALWAYS_INLINE void derive_q_tables(struct q_tables *tables)
{
    tables->q = twofish_q;
}

ALWAYS_INLINE void keyed_sbox(const struct q_tables *tables, vec *planes, size_t count, size_t byte,
                              vec key, bool is_uniform, size_t key_words)
{
    (void)is_uniform;
    for (size_t stage = key_words; stage-- > 0;) {
        const vec stage_key = key_plane(key, stage);
        UNROLLED
        for (size_t i = 0; i < count; i++)
            planes[i] =
                look_up_256(tables->q[twofish_q_choice[stage][byte]], planes[i] ^ stage_key);
    }
    UNROLLED
    for (size_t i = 0; i < count; i++)
        planes[i] = times_matrix(planes[i], OVER_X2);
}

ALWAYS_INLINE void substitute_planes(const struct twofish_schedule *schedule, size_t box,
                                     vec *planes, size_t count)
{
    UNROLLED
    for (size_t i = 0; i < count; i++)
        planes[i] = look_up_256(schedule->sboxes[box], planes[i]);
}

ALWAYS_INLINE struct mds_multiples mds_multiples(vec y)
{
    const vec by_5b = times_matrix(y, X2_PLUS_1);
    return (struct mds_multiples){by_5b ^ y, by_5b, times_matrix(y, X2_PLUS_X_PLUS_1)};
}

/* The terms of mds_doubling.h, where here each product is one instruction. */
ALWAYS_INLINE void mds_planes(vec product[4], const vec y[4])
{
    const vec middle = y[1] ^ y[2], outer = y[0] ^ y[3];
    const vec common = times_matrix(middle ^ outer, X2_PLUS_1);
    product[0] = common ^ y[0] ^ times_matrix(y[1], X);
    product[1] = common ^ y[3] ^ times_matrix(middle, X);
    product[2] = common ^ y[2] ^ times_matrix(outer, X);
    product[3] = common ^ y[1] ^ times_matrix(y[0] ^ y[2], X);
}

/*
 * For each doubled word, the eight entries of `sbox` that share bits 2 to 6 of its index: four from
 * each half. VPERMI2D reads 128 bytes in one micro-op, where Intel's VPERMI2B takes three.
 */
ALWAYS_INLINE __m512i eight_entries(const uint8_t sbox[256], vec32 index)
{
    const __m512i lower = _mm512_mask2_permutex2var_epi32((__m512i)vec_load(sbox), (__m512i)index,
                                                          0x5555, (__m512i)vec_load(sbox + 64));
    return _mm512_mask2_permutex2var_epi32((__m512i)vec_load(sbox + 128), lower, 0xaaaa,
                                           (__m512i)vec_load(sbox + 192));
}

/* Arranges the bytes of R0 in a lane's first two words by `order`, and R1's in the other two. */
ALWAYS_INLINE vec arrange_doubled(vec bytes, uint32_t order)
{
    const uint64_t twice = (uint64_t)order << 32 | order;
    return vec_shuffle(bytes, (vec)vec_repeat_pair(twice, twice + 0x0404040404040404));
}

ALWAYS_INLINE vec32 g_of_half(const struct twofish_schedule *schedule, vec32 half,
                              struct turns turns)
{
    __m512i found[4];
    UNROLLED
    for (unsigned box = 0; box < 4; box++)
        found[box] =
            eight_entries(schedule->sboxes[box],
                          vec_rotr_doubled(half, turns.r0 + 8 * box + 2, turns.r1 + 8 * box + 2));

    /* Bits 0, 1 and 7 choose among the eight. Each half of a lane gets the bytes of both words. */
    const vec32 x = (vec32)_mm512_shuffle_epi32((__m512i)vec_rotr_doubled(half, turns.r0, turns.r1),
                                                _MM_PERM_CACA);
    const __m512i choice = (__m512i)vec_opaque(
        (vec)((x & 0x03030303) | (x >> 5 & 0x04040404) | (vec32)vec_repeat64(0x0808080800000000)));
    __m512i y = _mm512_shuffle_epi8(found[0], choice);
    UNROLLED
    for (unsigned box = 1; box < 4; box++)
        y = _mm512_mask_shuffle_epi8(y, 0x1111111111111111ULL << box, found[box], choice);

    /* So one instruction gives the products by 5B, in bytes 0 to 7, and by EF. A 01 is 5B + 1. */
    const vec m = (vec)_mm512_gf2p8affine_epi64_epi8(
        y, (__m512i)vec_opaque((vec)vec_repeat_pair(X2_PLUS_1, X2_PLUS_X_PLUS_1)), 0);
    const vec ones = vec_opaque(arrange_doubled((vec)y, 0x01020300) ^
                                arrange_doubled(m, 0x01020300) ^ arrange_doubled(m, 0x03010002));
    return (vec32)(ones ^ arrange_doubled(m, 0x08080909) ^ arrange_doubled(m, 0x0a0b0a03));
}

enum {
    NEEDS = CPU_AVX512 | CPU_VBMI_GFNI
};

/* Skewed sets keep their state in memory, and XTS a batch of tweaks above that. */
#define SKEWED_STACK (LARGE_STACK + 2048)

/* A third set fills more of the gaps, and a fourth would add only spills. */
SLICED_CALLS(wide, 3);

const struct block_keying twofish_avx512_keying = VECTOR_KEYING(NEEDS, MEDIUM_STACK);
const struct block_kernel twofish_avx512_wide =
    SLICED_KERNEL(wide, "avx512-wide", NEEDS, 1950, SKEWED_STACK);
const struct block_kernel twofish_avx512 =
    SLICED_KERNEL(whole, "avx512", NEEDS, 1320, SKEWED_STACK);
const struct block_kernel twofish_avx512_half =
    SLICED_KERNEL(half, "avx512-half", NEEDS, 1050, MEDIUM_STACK);
const struct block_kernel twofish_avx512_serial = SERIAL_KERNEL("avx512-serial", NEEDS, 540);
