/* Twofish's vector kernels on NEON. */
#include "impl/vector/neon.h"

#include "impl/twofish/mds_nibbles.h"
#include "impl/twofish/q_nibbles.h"
#include "impl/twofish/sliced.h"
#include "impl/twofish/vector_serial.h"

#define PREPARE_SBOXES NULL

/* TBX leaves a byte alone when its index is past the 64 entries that it is given. */
ALWAYS_INLINE void substitute_planes(const struct twofish_schedule *schedule, size_t box,
                                     vec *planes, size_t count)
{
    uint8x16_t y[2];
    UNROLLED
    for (size_t first = 0; first < 256; first += 64) {
        const uint8x16x4_t quarter = vld1q_u8_x4(schedule->sboxes[box] + first);
        UNROLLED
        for (size_t i = 0; i < count; i++) {
            const uint8x16_t index = (uint8x16_t)(planes[i] ^ (uint8_t)first);
            y[i] = first == 0 ? vqtbl4q_u8(quarter, index) : vqtbx4q_u8(y[i], quarter, index);
        }
    }
    UNROLLED
    for (size_t i = 0; i < count; i++)
        planes[i] = (vec)y[i];
}

ALWAYS_INLINE vec substitute_words(const struct twofish_schedule *schedule, vec words)
{
    return substitute_words_by_planes(schedule, words);
}

const struct block_keying twofish_neon_keying = VECTOR_KEYING(CPU_NEON, LARGE_STACK);
const struct block_kernel twofish_neon = SLICED_KERNEL(whole, "neon", CPU_NEON, 1800, LARGE_STACK);
const struct block_kernel twofish_neon_half =
    SLICED_KERNEL(half, "neon-half", CPU_NEON, 1100, MEDIUM_STACK);
const struct block_kernel twofish_neon_serial = SERIAL_KERNEL("neon-serial", CPU_NEON, 900);
