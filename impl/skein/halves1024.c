/* Serial Skein-1024 with its state in two vectors. */
#define BLOCK_WORDS 16
#include "impl/skein/halves.h"

void skein1024_halves(uint64_t *chain, uint64_t tweak[2], const uint8_t *blocks, size_t count,
                      size_t step)
{
    compress_halves(chain, tweak, blocks, count, step);
}
