/* Twofish's vector kernels on AVX-512 with VBMI and GFNI. */
#include "impl/vector/avx512.h"

#define PREPARE_SBOXES NULL
#define SKEW_SETS true

/* VPERMT2B reads q's own tables. */
struct q_tables {
    const uint8_t (*q)[256];
};

#include "impl/twofish/packed.h"
#include "impl/twofish/sliced.h"
#include "impl/twofish/vector_key.h"

ALWAYS_INLINE vec look_up_128(const uint8_t table[128], vec x)
{
    return (vec)_mm512_permutex2var_epi8((__m512i)vec_load(table), (__m512i)x,
                                         (__m512i)vec_load(table + 64));
}

ALWAYS_INLINE vec look_up_256(const uint8_t table[256], vec x)
{
    return vec_select(x, look_up_128(table, x), look_up_128(table + 128, x));
}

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

ALWAYS_INLINE __m512i widen(vec x)
{
    return (__m512i)x;
}

ALWAYS_INLINE vec narrow(__m512i x)
{
    return (vec)x;
}

/* Skewed sets keep their state in memory, and XTS a batch of tweaks above that. */
#define SKEWED_STACK (LARGE_STACK + 2048)

/* A third set fills more of the gaps, and a fourth would add only spills. */
SLICED_CALLS(wide, 3);
PACKED_CALLS(sixteen, 2);
PACKED_CALLS(eight, 1);

const struct block_keying twofish_avx512_keying = VECTOR_KEYING(AVX512_GFNI, MEDIUM_STACK);
const struct block_kernel twofish_avx512_wide =
    SLICED_KERNEL(wide, "avx512-wide", AVX512_GFNI, 2250, SKEWED_STACK);
const struct block_kernel twofish_avx512 =
    SLICED_KERNEL(whole, "avx512", AVX512_GFNI, 1560, SKEWED_STACK);
const struct block_kernel twofish_avx512_half =
    SLICED_KERNEL(half, "avx512-half", AVX512_GFNI, 1150, MEDIUM_STACK);
const struct block_kernel twofish_avx512_sixteen = {PACKED_KERNEL(sixteen, "avx512-sixteen", 930)};
const struct block_kernel twofish_avx512_eight = {PACKED_KERNEL(eight, "avx512-eight", 700)};
