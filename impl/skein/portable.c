/* Serial Skein for any CPU. */
#include "impl/threefish/scalar.h"

#include "impl/skein/compress.h"

ALWAYS_INLINE void compress(uint64_t *chain, uint64_t tweak[2], const uint8_t *blocks, size_t count,
                            size_t step, size_t words)
{
    struct key_rings rings;
    for (; count > 0; count--, blocks += 8 * words) {
        word message[SKEIN_MAX_WORDS];
        UNROLLED
        for (size_t i = 0; i < words; i++)
            message[i] = load_le64(blocks + 8 * i);
        tweak[0] += step;
        compress_words(chain, words, 1, &rings, message, &tweak[0], tweak[1]);
        tweak[1] &= ~UBI_FIRST;
    }
}

ALWAYS_INLINE void compress_any_size(uint64_t *chain, uint64_t tweak[2], const uint8_t *blocks,
                                     size_t count, size_t step, size_t words)
{
    if (words == 4)
        compress(chain, tweak, blocks, count, step, 4);
    else if (words == 8)
        compress(chain, tweak, blocks, count, step, 8);
    else
        compress(chain, tweak, blocks, count, step, 16);
}

static void compress256(uint64_t *chain, uint64_t tweak[2], const uint8_t *blocks, size_t count,
                        size_t step)
{
    compress_any_size(chain, tweak, blocks, count, step, 4);
}

static void compress512(uint64_t *chain, uint64_t tweak[2], const uint8_t *blocks, size_t count,
                        size_t step)
{
    compress_any_size(chain, tweak, blocks, count, step, 8);
}

static void compress1024(uint64_t *chain, uint64_t tweak[2], const uint8_t *blocks, size_t count,
                         size_t step)
{
    compress_any_size(chain, tweak, blocks, count, step, 16);
}

const struct skein_serial_kernel skein_portable[SKEIN_SIZES] = {
    {"portable", 0, MEDIUM_STACK, compress256, false},
    {"portable", 0, MEDIUM_STACK, compress512, false},
    {"portable", 0, MEDIUM_STACK, compress1024, false},
};
