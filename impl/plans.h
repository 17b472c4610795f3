/* The kernels chosen for every primitive, for one CPU and one set of settings. */
#pragma once

#include "impl/block_cipher.h"
#include "impl/ghash/ghash.h"
#include "impl/skein/kernel.h"

enum block_cipher_id {
    TWOFISH,
    TWINE,
    THREEFISH_256,
    THREEFISH_512,
    THREEFISH_1024,
    BLOCK_CIPHERS,
};

extern const struct block_cipher *const block_ciphers[BLOCK_CIPHERS];

struct plans {
    struct block_plan ciphers[BLOCK_CIPHERS];
    struct skein_plan skein[SKEIN_SIZES];
    const struct ghash_kernel *ghash;
};

void plans_init(struct plans *plans, cpu_features cpu, bool constant_time);

/* Such as "Twofish avx2+bmi2-tables, TWINE ...". Cuts the text short to fit. */
void plans_describe(const struct plans *plans, char *text, size_t size);

/* Runs known answers through every kernel of every plan. Returns what failed, or NULL. */
const char *plans_self_test(const struct plans *plans);
