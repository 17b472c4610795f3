/*
 * The lists of Threefish kernels.
 *
 * There is no NEON kernel. Two MIX steps take four NEON instructions (ADD, SHL, SRI, EOR) and
 * four scalar ones too (ADD and EOR with a rotated operand, twice), which more units can run.
 */
#include "impl/threefish/threefish.h"

#if defined(SEINE_X86_64)
#define KERNELS(size)                                                                              \
    {                                                                                              \
        &threefish_avx512[size], &threefish_avx2[size], &threefish_portable[size], NULL            \
    }
#else
#define KERNELS(size)                                                                              \
    {                                                                                              \
        &threefish_portable[size], NULL                                                            \
    }
#endif

static const struct block_keying *const keyings[] = {&threefish_keying, NULL};
static const struct block_kernel *const kernels[3][4] = {KERNELS(0), KERNELS(1), KERNELS(2)};

const struct block_cipher threefish256 = {"Threefish-256", 32, keyings, kernels[0]};
const struct block_cipher threefish512 = {"Threefish-512", 64, keyings, kernels[1]};
const struct block_cipher threefish1024 = {"Threefish-1024", 128, keyings, kernels[2]};
