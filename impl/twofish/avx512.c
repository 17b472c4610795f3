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

ALWAYS_INLINE void substitute_planes(const struct twofish_schedule *schedule, size_t box, vec *a,
                                     vec *b)
{
    const uint8_t *sbox = schedule->sboxes[box];
    *a = vec_select(*a, look_up_128(sbox, *a), look_up_128(sbox + 128, *a));
    *b = vec_select(*b, look_up_128(sbox, *b), look_up_128(sbox + 128, *b));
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

const struct block_kernel twofish_avx512 = {
    .name = "avx512",
    .needs = CPU_AVX512 | CPU_VBMI_GFNI,
    .constant_time = true,
    .batch = SLICED_BLOCKS,
    .cycles = 1000,
    .stack = 5632,
    .key_stack = 3072,
    .set_key = vector_set_key,
    .encrypt = sliced_encrypt,
    .decrypt = sliced_decrypt,
    .ctr = sliced_ctr,
    .xts = sliced_xts,
};

const struct block_kernel twofish_avx512_serial = {
    .name = "avx512-serial",
    .needs = CPU_AVX512 | CPU_VBMI_GFNI,
    .constant_time = true,
    .batch = SERIAL_BLOCKS,
    .cycles = 550,
    .stack = 1024,
    .encrypt = serial_encrypt,
    .decrypt = serial_decrypt,
    .chain_stack = 1024,
    .chain = serial_chain,
};
