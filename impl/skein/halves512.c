/* Serial Skein-512 with its state in two vectors. */
#define BLOCK_WORDS 8
#include "impl/skein/halves.h"

void skein512_halves(uint64_t *chain, uint64_t tweak[2], const uint8_t *blocks, size_t count,
                     size_t step)
{
    compress_halves(chain, tweak, blocks, count, step);
}
