/* Threefish-1024 with one block in two vectors. */
#define BLOCK_WORDS 16
#include "impl/threefish/halves_cipher.h"

const struct block_kernel threefish1024_halves = HALVES_KERNEL(680);
