/* The lists of Twofish kernels. */
#include "impl/twofish/twofish.h"

/* A vector kernel needs the S-boxes that only a vector key setup leaves, so those come first. */
static const struct block_keying *const keyings[] = {
#if defined(SEINE_X86_64)
    &twofish_avx512_keying, &twofish_avx2_keying,     &twofish_ssse3_keying,
#elif defined(SEINE_AARCH64)
    &twofish_neon_keying,
#endif
    &twofish_tables_keying, &twofish_portable_keying, NULL,
};

static const struct block_kernel *const kernels[] = {
#if defined(SEINE_X86_64)
    &twofish_avx512_wide,
    &twofish_avx512,
    &twofish_avx512_half,
    &twofish_avx512_sixteen,
    &twofish_avx512_eight,
    &twofish_avx2,
    &twofish_avx2_half,
    &twofish_intel_tables,
    &twofish_bmi2_tables,
#elif defined(SEINE_AARCH64)
    &twofish_neon,        &twofish_neon_half,
#endif
    &twofish_tables,
/* Tables beat everything below, so `constant-time = no` leaves those kernels out. */
#if defined(SEINE_X86_64)
    &twofish_avx512_serial,
    &twofish_avx2_eight,
    &twofish_avx2_four,
    &twofish_avx2_serial,
    /* SSSE3 lays `rows` out in another way, so no plan may have both its kernels and AVX2's. */
    &twofish_ssse3,
    &twofish_ssse3_half,
    &twofish_ssse3_serial,
#elif defined(SEINE_AARCH64)
    &twofish_neon_serial,
#endif
    &twofish_bit_sliced,
    &twofish_portable,
    NULL,
};

const struct block_cipher twofish = {"Twofish", TWOFISH_BLOCK, keyings, kernels};
