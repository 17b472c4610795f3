/*
 * The lists of Threefish kernels.
 *
 * There is no NEON kernel. Two MIX steps take four NEON instructions (ADD, SHL, SRI, EOR) and
 * four scalar ones too (ADD and EOR with a rotated operand, twice), which more units can run.
 */
#include "impl/threefish/threefish.h"

#if defined(SEINE_X86_64)
static const struct block_kernel *const kernels[3][6] = {
    {&threefish_avx512[0], &threefish_avx2[0], &threefish_portable[0]},
    {&threefish_avx512[1], &threefish512_avx2_five, &threefish_avx2[1], &threefish512_halves,
     &threefish_portable[1]},
    {&threefish_avx512[2], &threefish_avx2[2], &threefish1024_halves, &threefish_portable[2]},
};
#else
static const struct block_kernel *const kernels[3][2] = {
    {&threefish_portable[0]}, {&threefish_portable[1]}, {&threefish_portable[2]}};
#endif

static const struct block_keying *const keyings[] = {&threefish_keying, NULL};

const struct block_cipher threefish256 = {"Threefish-256", 32, keyings, kernels[0]};
const struct block_cipher threefish512 = {"Threefish-512", 64, keyings, kernels[1]};
const struct block_cipher threefish1024 = {"Threefish-1024", 128, keyings, kernels[2]};
