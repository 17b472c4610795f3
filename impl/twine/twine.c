/* The lists of TWINE kernels. */
#include "impl/twine/twine.h"

static const struct block_keying *const keyings[] = {
#if defined(SEINE_X86_64)
    &twine_ssse3_keying,
#elif defined(SEINE_AARCH64)
    &twine_neon_keying,
#endif
    &twine_portable_keying,
    NULL,
};

static const struct block_kernel *const kernels[] = {
#if defined(SEINE_X86_64)
    &twine_avx512,       &twine_avx2, &twine_ssse3, &twine_avx512_short, &twine_avx2_short,
    &twine_ssse3_serial,
#elif defined(SEINE_AARCH64)
    &twine_neon,
    &twine_neon_serial,
#endif
    &twine_portable,     NULL,
};

const struct block_cipher twine = {"TWINE", TWINE_BLOCK, keyings, kernels};
