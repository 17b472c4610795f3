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
ALWAYS_INLINE void substitute_planes(const struct twofish_schedule *schedule, size_t box,
                                     vec *planes, size_t count)
{
    vec y[MAX_SETS] = {0};
    UNROLLED
    for (size_t first = 0; first < 256; first += 64) {
        const uint8x16x4_t quarter = vld1q_u8_x4(schedule->sboxes[box] + first);
        UNROLLED
        for (size_t i = 0; i < count; i++)
            y[i] ^= (vec)vqtbl4q_u8(quarter, (uint8x16_t)(planes[i] ^ (uint8_t)first));
    }
    UNROLLED
    for (size_t i = 0; i < count; i++)
        planes[i] = y[i];
}

ALWAYS_INLINE vec substitute_words(const struct twofish_schedule *schedule, vec words)
{
    return substitute_words_by_planes(schedule, words);
}

/* The cycles are the means of scripts/estimate for the Neoverse N1, V1 and V2. */
const struct block_keying twofish_neon_keying = VECTOR_KEYING(CPU_NEON, LARGE_STACK);
const struct block_kernel twofish_neon = SLICED_KERNEL(whole, "neon", CPU_NEON, 1790, LARGE_STACK);
const struct block_kernel twofish_neon_half =
    SLICED_KERNEL(half, "neon-half", CPU_NEON, 1220, MEDIUM_STACK);
const struct block_kernel twofish_neon_serial = SERIAL_KERNEL("neon-serial", CPU_NEON, 1190);
