/* Twofish's vector kernels on NEON. */
#include "impl/vector/neon.h"

#define PREPARE_SBOXES NULL
/* Arm's cores are short of dispatch slots, and sets that stay in step share the S-boxes' loads. */
#define SKEW_SETS false

#include "impl/twofish/mds_doubling.h"
#include "impl/twofish/q_nibbles.h"
#include "impl/twofish/sliced.h"
#include "impl/twofish/vector_serial.h"

/* TBL gives zero past its 64 entries. A chain of TBX would save the XORs, but is slower. */
ALWAYS_INLINE vec look_up_quarter(uint8x16x4_t entries, size_t quarter, vec x)
{
    return (vec)vqtbl4q_u8(entries, (uint8x16_t)(x ^ (uint8_t)(64 * quarter)));
}

ALWAYS_INLINE void substitute_planes(const struct twofish_schedule *schedule, size_t box,
                                     vec *planes, size_t count)
{
    vec y[MAX_SETS] = {0};
    UNROLLED
    for (size_t quarter = 0; quarter < 4; quarter++) {
        const uint8x16x4_t entries = vld1q_u8_x4(schedule->sboxes[box] + 64 * quarter);
        UNROLLED
        for (size_t i = 0; i < count; i++)
            y[i] ^= look_up_quarter(entries, quarter, planes[i]);
    }
    UNROLLED
    for (size_t i = 0; i < count; i++)
        planes[i] = y[i];
}

/* Passes byte i of each word through keyed S-box i. */
ALWAYS_INLINE vec substitute_words(const struct twofish_schedule *schedule, vec words)
{
    const uint8x16_t odd = (uint8x16_t)vec_repeat32(0xff00ff00);
    const uint8x16_t upper = (uint8x16_t)vec_repeat32(0xffff0000);
    uint8x16_t y[4];

    UNROLLED
    for (size_t box = 0; box < 4; box++) {
        vec quarters[4];
        UNROLLED
        for (size_t i = 0; i < 4; i++)
            quarters[i] = look_up_quarter(vld1q_u8_x4(schedule->sboxes[box] + 64 * i), i, words);
        y[box] = (uint8x16_t)(vec_opaque(quarters[0] ^ quarters[1]) ^
                              vec_opaque(quarters[2] ^ quarters[3]));
    }
    return (vec)vbslq_u8(upper, vbslq_u8(odd, y[3], y[2]), vbslq_u8(odd, y[1], y[0]));
}

/* Arranges the bytes of words 0 and 2 by `order`, and doubles both. */
ALWAYS_INLINE vec arrange_doubled(vec y, uint32_t order)
{
    return vec_shuffle(y, (vec)((vec32){0, 0, 0x08080808, 0x08080808} + order));
}

/* The MDS product has the three terms that mds_words.h describes. */
ALWAYS_INLINE vec32 g_of_half(const struct twofish_schedule *schedule, vec32 half,
                              struct turns turns)
{
    static const uint8_t overflows[16] = {0x00, 0x69, 0xd2, 0xbb};
    const vec y = substitute_words(schedule, (vec)vec_rotr_doubled(half, turns.r0, turns.r1));
    const vec one_ef = arrange_doubled(y, 0x00030201), ones = arrange_doubled(y, 0x01020300);
    const vec others = vec_opaque(arrange_doubled(y, 0x03010002) ^ arrange_doubled(y, 0x02000103));
    const vec all = others ^ vec_opaque(one_ef ^ ones);
    const vec efs = arrange_doubled(y, 0x02000180) ^ one_ef;
    const vec early = vec_opaque(vec_opaque(others ^ one_ef) ^ (efs + efs)) ^ overflow_of(efs);
    return (vec32)(vec_opaque(vec_opaque(early) ^ all << 2) ^ vec_look_up(overflows, all >> 6));
}

/* The cycles are the means of scripts/estimate for the Neoverse N1, V1 and V2. */
const struct block_keying twofish_neon_keying = VECTOR_KEYING(CPU_NEON, LARGE_STACK);
const struct block_kernel twofish_neon = SLICED_KERNEL(whole, "neon", CPU_NEON, 1790, LARGE_STACK);
const struct block_kernel twofish_neon_half =
    SLICED_KERNEL(half, "neon-half", CPU_NEON, 1220, MEDIUM_STACK);
const struct block_kernel twofish_neon_serial = SERIAL_KERNEL("neon-serial", CPU_NEON, 1040);
