/* Twofish's vector kernels on AVX-512 with VBMI and GFNI. */
#include "impl/vector/avx512.h"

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

ALWAYS_INLINE void keyed_sbox(vec *planes, size_t count, size_t byte, const vec key[4],
                              size_t key_words)
{
    for (size_t stage = key_words; stage-- > 0;) {
        UNROLLED
        for (size_t i = 0; i < count; i++)
            planes[i] =
                look_up_256(twofish_q[twofish_q_choice[stage][byte]], planes[i] ^ key[stage]);
    }
}

#define PREPARE_SBOXES NULL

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

/*
 * GFNI's own field is AES's, but a constant factor in any field is an 8-by-8 bit matrix. The matrix
 * is kept in a register, so that no compiler folds its broadcast into a memory operand.
 */
ALWAYS_INLINE vec times_matrix(vec y, uint64_t matrix)
{
    return (vec)_mm512_gf2p8affine_epi64_epi8((__m512i)y,
                                              (__m512i)vec_opaque((vec)vec_repeat64(matrix)), 0);
}

ALWAYS_INLINE vec times_5b(vec y)
{
    return times_matrix(y, 0x050b162953a24182);
}

ALWAYS_INLINE vec times_ef(vec y)
{
    return times_matrix(y, 0x070f1f3972e3c183);
}

enum {
    NEEDS = CPU_AVX512 | CPU_VBMI_GFNI
};

/* A third set fills more of the gaps, and a fourth would add only spills. */
SLICED_CALLS(wide, 3);

const struct block_keying twofish_avx512_keying = VECTOR_KEYING(NEEDS, MEDIUM_STACK);
const struct block_kernel twofish_avx512_wide =
    SLICED_KERNEL(wide, "avx512-wide", NEEDS, 2050, LARGE_STACK);
const struct block_kernel twofish_avx512 = SLICED_KERNEL(whole, "avx512", NEEDS, 1480, LARGE_STACK);
const struct block_kernel twofish_avx512_half =
    SLICED_KERNEL(half, "avx512-half", NEEDS, 1050, MEDIUM_STACK);
const struct block_kernel twofish_avx512_serial = SERIAL_KERNEL("avx512-serial", NEEDS, 550);
