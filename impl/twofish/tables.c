/* Twofish through four keyed 1 KiB tables, in plain C. Its addresses depend on secrets. */
#include "impl/twofish/scalar.h"

ALWAYS_INLINE void g_pair(const struct twofish_schedule *schedule, uint32_t t[2], uint32_t r0,
                          uint32_t r1)
{
    const uint32_t(*table)[256] = schedule->tables;
    t[0] = (table[0][r0 & 0xff] ^ table[1][r0 >> 8 & 0xff]) ^
           (table[3][r0 >> 24] ^ table[2][r0 >> 16 & 0xff]);
    t[1] = (table[1][r1 & 0xff] ^ table[2][r1 >> 8 & 0xff]) ^
           (table[0][r1 >> 24] ^ table[3][r1 >> 16 & 0xff]);
}

const struct block_kernel twofish_tables = {
    .name = "tables",
    .cycles = 150,
    .stack = SMALL_STACK,
    .prepare = twofish_prepare_tables,
    SCALAR_CALLS,
    .chain = scalar_chain,
};

#if defined(SEINE_X86_64)
_Static_assert(offsetof(struct twofish_schedule, subkeys) == 6144, "bmi2.S has this offset");

void twofish_bmi2_chain(const void *schedule, uint8_t *state, uint8_t *out, const uint8_t *in,
                        size_t blocks);

const struct block_kernel twofish_bmi2_tables = {
    .name = "bmi2-tables",
    .needs = CPU_AVX2,
    .cycles = 150,
    .stack = SMALL_STACK,
    .prepare = twofish_prepare_tables,
    SCALAR_CALLS,
    .chain = twofish_bmi2_chain,
};
#endif
