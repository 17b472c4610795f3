/* Twofish's vector kernels on NEON. */
#include "impl/vector/neon.h"

#include "impl/twofish/mds_nibbles.h"
#include "impl/twofish/sliced.h"
#include "impl/twofish/vector_key.h"
#include "impl/twofish/vector_serial.h"

/* TBX leaves a byte alone when its index is past the 64 entries that it is given. */
ALWAYS_INLINE void substitute_planes(const struct twofish_schedule *schedule, size_t box, vec *a,
                                     vec *b)
{
    uint8x16x4_t quarter = vld1q_u8_x4(schedule->sboxes[box]);
    uint8x16_t ya = vqtbl4q_u8(quarter, (uint8x16_t)*a), yb = vqtbl4q_u8(quarter, (uint8x16_t)*b);
    UNROLLED
    for (size_t first = 64; first < 256; first += 64) {
        quarter = vld1q_u8_x4(schedule->sboxes[box] + first);
        ya = vqtbx4q_u8(ya, quarter, (uint8x16_t)(*a ^ (uint8_t)first));
        yb = vqtbx4q_u8(yb, quarter, (uint8x16_t)(*b ^ (uint8_t)first));
    }
    *a = (vec)ya;
    *b = (vec)yb;
}

ALWAYS_INLINE vec substitute_words(const struct twofish_schedule *schedule, vec words)
{
    return substitute_words_by_planes(schedule, words);
}

const struct block_kernel twofish_neon = {
    .name = "neon",
    .needs = CPU_NEON,
    .constant_time = true,
    .batch = SLICED_BLOCKS,
    .cycles = 1800,
    .stack = 2048,
    .key_stack = 2048,
    .set_key = vector_set_key,
    .encrypt = sliced_encrypt,
    .decrypt = sliced_decrypt,
    .ctr = sliced_ctr,
    .xts = sliced_xts,
};

const struct block_kernel twofish_neon_serial = {
    .name = "neon-serial",
    .needs = CPU_NEON,
    .constant_time = true,
    .batch = SERIAL_BLOCKS,
    .cycles = 900,
    .stack = 768,
    .encrypt = serial_encrypt,
    .decrypt = serial_decrypt,
    .chain_stack = 768,
    .chain = serial_chain,
};
