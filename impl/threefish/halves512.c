/* Threefish-512 with one block in two vectors. */
#define BLOCK_WORDS 8
#include "impl/threefish/halves_cipher.h"

const struct block_kernel threefish512_halves = HALVES_KERNEL(300);
