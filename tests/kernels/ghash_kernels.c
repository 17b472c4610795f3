/* Every GHASH and POLYVAL kernel against the bit-by-bit algorithm of NIST SP 800-38D. */
#include "tests/kernels/level.h"

static void multiply_bit_by_bit(uint8_t x[GHASH_BLOCK], const uint8_t h[GHASH_BLOCK])
{
    uint64_t z[2] = {0}, v[2] = {load_be64(h), load_be64(h + 8)};
    for (int i = 0; i < 128; i++) {
        if (x[i / 8] >> (7 - i % 8) & 1) {
            z[0] ^= v[0];
            z[1] ^= v[1];
        }
        const bool overflow = v[1] & 1;
        v[1] = v[1] >> 1 | v[0] << 63;
        v[0] = v[0] >> 1 ^ (overflow ? 0xe100000000000000 : 0);
    }
    store_be64(x, z[0]);
    store_be64(x + 8, z[1]);
}

static void check_kernel(const struct ghash_kernel *kernel, size_t blocks, enum placement placement)
{
    uint8_t *data = fenced(0, blocks * GHASH_BLOCK, placement),
            *h = fenced(1, GHASH_BLOCK, placement);
    uint8_t *hash = fenced(2, GHASH_BLOCK, placement), expected[GHASH_BLOCK];
    struct ghash_key key;

    /* All ones gives the portable kernel's integer products their largest carries. */
    if (placement == AT_THE_START) {
        memset(h, 0xff, GHASH_BLOCK);
        memset(hash, 0, GHASH_BLOCK);
        memset(data, 0xff, min_size(blocks, 1) * GHASH_BLOCK);
    }
    memcpy(expected, hash, GHASH_BLOCK);
    for (size_t i = 0; i < blocks; i++) {
        xor_bytes(expected, expected, data + i * GHASH_BLOCK, GHASH_BLOCK);
        multiply_bit_by_bit(expected, h);
    }
    ghash_set_key(&key, kernel, h);
    ghash_absorb(&key, hash, data, blocks);
    expect_same(hash, expected, GHASH_BLOCK, "%s on %zu blocks", kernel->name, blocks);
}

static void reverse(uint8_t *out, const uint8_t *in)
{
    for (size_t i = 0; i < GHASH_BLOCK; i++)
        out[i] = in[GHASH_BLOCK - 1 - i];
}

/* By appendix A of RFC 8452: GHASH of the reversed blocks, under the reversed key times x. */
static void check_polyval(const struct ghash_kernel *kernel, size_t blocks,
                          enum placement placement)
{
    static const uint8_t x[GHASH_BLOCK] = {0x40};
    uint8_t *data = fenced(0, blocks * GHASH_BLOCK, placement),
            *h = fenced(1, GHASH_BLOCK, placement);
    uint8_t *hash = fenced(2, GHASH_BLOCK, placement);
    uint8_t ghash_h[GHASH_BLOCK], sum[GHASH_BLOCK], block[GHASH_BLOCK];
    struct ghash_key key;

    reverse(ghash_h, h);
    multiply_bit_by_bit(ghash_h, x);
    reverse(sum, hash);
    for (size_t i = 0; i < blocks; i++) {
        reverse(block, data + i * GHASH_BLOCK);
        xor_bytes(sum, sum, block, GHASH_BLOCK);
        multiply_bit_by_bit(sum, ghash_h);
    }
    reverse(block, sum);
    polyval_set_key(&key, kernel, h);
    polyval_absorb(&key, hash, data, blocks);
    expect_same(hash, block, GHASH_BLOCK, "%s's POLYVAL on %zu blocks", kernel->name, blocks);
}

static void kernels_match_the_standard(void **state)
{
    for (size_t i = 0; ghash_kernels[i]; i++)
        for (size_t blocks = 0;
             level_runs(ghash_kernels[i]->needs) && blocks <= 3 * GHASH_POWERS + 1; blocks++)
            for (int placement = 0; placement < PLACEMENTS; placement++) {
                check_kernel(ghash_kernels[i], blocks, placement);
                check_polyval(ghash_kernels[i], blocks, placement);
            }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(kernels_match_the_standard)};
    return level_choose(argc, argv) ? level_verdict(cmocka_run_group_tests(tests, NULL, NULL)) : 2;
}
