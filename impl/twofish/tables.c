/* Twofish through four keyed 1 KiB tables, in plain C. Its addresses depend on secrets. */

#if defined(SEINE_X86_64)
#define MOST_WAYS 4
/* x86 reads a register's two low bytes directly, if the compiler is kept from seeing another way.
 */
#define IN_A_REGISTER opaque64
#else
#define MOST_WAYS 2
#define IN_A_REGISTER
#endif
#include "impl/twofish/scalar.h"

/* Byte i of the word meets table `first` + i. */
ALWAYS_INLINE uint32_t g(const uint32_t tables[4][256], uint32_t word, size_t first)
{
    const size_t lower = IN_A_REGISTER(word);
    const uint32_t sum = tables[first][lower & 0xff] ^ tables[first + 1][lower >> 8 & 0xff];
    const size_t upper = IN_A_REGISTER(lower >> 16);
    return sum ^ (tables[(first + 3) % 4][upper >> 8] ^ tables[first + 2][upper & 0xff]);
}

ALWAYS_INLINE void g_pair(const struct twofish_schedule *schedule, uint32_t t[2], uint32_t r0,
                          uint32_t r1)
{
    t[0] = g(schedule->tables, r0, 0);
    t[1] = g(schedule->tables, r1, 1);
}

const struct block_kernel twofish_tables = {
    .name = "tables",
    .cycles = 120, /* as estimated for AArch64, where alone it competes with vector kernels */
    .stack = SMALL_STACK,
    .prepare = twofish_prepare_tables,
    SCALAR_CALLS,
    .chain = scalar_chain,
};

#if defined(SEINE_X86_64)
_Static_assert(offsetof(struct twofish_schedule, subkeys) == 6144, "bmi2.inc has this offset");

chain_function twofish_bmi2_chain, twofish_bmi2_intel_chain;
block_function twofish_bmi2_encrypt_pairs, twofish_bmi2_decrypt_pairs;

ALWAYS_INLINE void bmi2_crypt(const void *schedule, bool encrypting, uint8_t *out,
                              const uint8_t *in, const uint8_t *mask, size_t blocks)
{
    block_function *crypt_pairs =
        encrypting ? twofish_bmi2_encrypt_pairs : twofish_bmi2_decrypt_pairs;
    const size_t paired = blocks - blocks % 2;

    if (paired < blocks)
        crypt_group(schedule, encrypting, out, in, mask, paired * TWOFISH_BLOCK, 1);
    if (paired > 0)
        crypt_pairs(schedule, out, in, mask, paired);
}

static void bmi2_encrypt(const void *schedule, uint8_t *out, const uint8_t *in, const uint8_t *mask,
                         size_t blocks)
{
    bmi2_crypt(schedule, true, out, in, mask, blocks);
}

static void bmi2_decrypt(const void *schedule, uint8_t *out, const uint8_t *in, const uint8_t *mask,
                         size_t blocks)
{
    bmi2_crypt(schedule, false, out, in, mask, blocks);
}

#define BMI2_TABLES                                                                                \
    .cycles = 140, .stack = SMALL_STACK, .prepare = twofish_prepare_tables, .batch = 1,            \
    .encrypt = bmi2_encrypt, .decrypt = bmi2_decrypt

const struct block_kernel twofish_bmi2_tables = {
    .name = "bmi2-tables",
    .needs = CPU_AVX2,
    BMI2_TABLES,
    .chain = twofish_bmi2_chain,
};

const struct block_kernel twofish_intel_tables = {
    .name = "intel-tables",
    .needs = CPU_AVX2 | CPU_INTEL,
    BMI2_TABLES,
    .chain = twofish_bmi2_intel_chain,
};
#endif
