/* Twofish's vector kernels on AVX-512 with VBMI and GFNI. */
#include "impl/vector/avx512.h"

#define PREPARE_SBOXES NULL
#define SKEW_SETS true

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

ALWAYS_INLINE vec substitute_words(const struct twofish_schedule *schedule, vec words)
{
    return substitute_words_by_planes(schedule, words);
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

/* Each row of the matrix has a 01, and one or two each of 5B and EF. */
ALWAYS_INLINE vec32 mds_words(vec y)
{
    const struct mds_multiples m = mds_multiples(y);
    const vec ones = arrange_words(m.by_01, 0x01020300);
    const vec fives = arrange_words(m.by_5b, 0x03010002) ^ arrange_words(m.by_5b, 0x80808003);
    const vec efs = arrange_words(m.by_ef, 0x00000101) ^ arrange_words(m.by_ef, 0x02030280);
    return (vec32)(vec_opaque(ones ^ fives) ^ efs);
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
const struct block_kernel twofish_avx512_serial = SERIAL_KERNEL("avx512-serial", NEEDS, 550);
