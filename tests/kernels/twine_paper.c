/* Every TWINE kernel against a line-by-line transcription of the paper's algorithms. */
#include "tests/kernels/level.h"

static const uint8_t S[16] = {0xC, 0x0, 0xF, 0xA, 0x2, 0xB, 0x9, 0x5,
                              0x8, 0x3, 0xD, 0x7, 0x1, 0xE, 0x6, 0x4};
static const uint8_t PI[16] = {5, 0, 1, 4, 7, 12, 3, 8, 13, 6, 9, 2, 15, 10, 11, 14};

static void to_nibbles(uint8_t *nibbles, const uint8_t *bytes, size_t length)
{
    for (size_t i = 0; i < 2 * length; i++)
        nibbles[i] = i % 2 ? bytes[i / 2] & 15 : bytes[i / 2] >> 4;
}

static void rotate_left(uint8_t *nibbles, size_t count, size_t by)
{
    uint8_t rotated[32];
    for (size_t i = 0; i < count; i++)
        rotated[i] = nibbles[(i + by) % count];
    memcpy(nibbles, rotated, count);
}

static void key_schedule(uint8_t RK[37][8], const uint8_t *key, size_t length)
{
    static const uint8_t taps[2][8] = {{1, 3, 4, 6, 13, 14, 15, 16},
                                       {2, 3, 12, 15, 17, 18, 28, 31}};
    uint8_t WK[32] = {0};
    unsigned CON = 1;

    to_nibbles(WK, key, length);
    for (int r = 1; r <= 36; r++) {
        for (int j = 0; j < 8; j++)
            RK[r][j] = WK[taps[length == 16][j]];
        WK[1] ^= S[WK[0]];
        WK[4] ^= S[WK[16]];
        if (length == 16)
            WK[23] ^= S[WK[30]];
        WK[7] ^= CON >> 3;
        WK[19] ^= CON & 7;
        rotate_left(WK, 4, 1);
        rotate_left(WK, 2 * length, 4);
        CON = CON & 0x20 ? CON << 1 ^ 0x43 : CON << 1;
    }
}

static void paper_encrypt(uint8_t *out, const uint8_t *in, uint8_t RK[37][8])
{
    uint8_t X[16], next[16];

    to_nibbles(X, in, 8);
    for (int i = 1; i <= 36; i++) {
        for (int j = 0; j < 8; j++)
            X[2 * j + 1] ^= S[X[2 * j] ^ RK[i][j]];
        for (int h = 0; h < 16; h++)
            next[PI[h]] = X[h];
        if (i < 36)
            memcpy(X, next, sizeof X);
    }
    for (int j = 0; j < 8; j++)
        out[j] = (uint8_t)(X[2 * j] << 4 | X[2 * j + 1]);
}

static void transcription_gives_the_papers_vectors(void **state)
{
    uint8_t key[16], block[8], RK[37][8];

    from_hex(key, sizeof key, "00112233445566778899aabbccddeeff");
    for (size_t length = 10; length <= 16; length += 6) {
        from_hex(block, sizeof block, "0123456789abcdef");
        key_schedule(RK, key, length);
        paper_encrypt(block, block, RK);
        expect_hex(block, 8, length == 10 ? "7c1f0f80b1df9c28" : "979ff9b379b5a9b8", "TWINE");
    }
}

static void check_kernel(const struct block_kernel *kernel, const struct block_keying *keying,
                         size_t key_length)
{
    const size_t length = kernel->batch * TWINE_BLOCK;
    uint8_t key[16], RK[37][8], in[MAX_BATCH_BYTES], out[MAX_BATCH_BYTES],
        expected[MAX_BATCH_BYTES];
    struct twine_schedule schedule;

    random_fill(key, sizeof key);
    random_fill(in, length);
    key_schedule(RK, key, key_length);
    for (size_t at = 0; at < length; at += TWINE_BLOCK)
        paper_encrypt(expected + at, in + at, RK);

    keying->set_key(&schedule, key, key_length);
    if (kernel->prepare)
        kernel->prepare(&schedule);
    kernel->encrypt(&schedule, out, in, NULL, kernel->batch);
    expect_same(out, expected, length, "%s encrypting", kernel->name);
    kernel->decrypt(&schedule, out, expected, NULL, kernel->batch);
    expect_same(out, in, length, "%s decrypting", kernel->name);
}

static void kernels_match_the_transcription(void **state)
{
    struct block_plan plan;
    block_plan_init(&plan, &twine, level_features, false);
    for (const struct block_kernel *const *kernel = twine.kernels; *kernel; kernel++)
        for (size_t i = 0; level_runs((*kernel)->needs) && i < 2 * repetitions(50); i++)
            check_kernel(*kernel, plan.keying, i % 2 ? 10 : 16);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(transcription_gives_the_papers_vectors),
        cmocka_unit_test(kernels_match_the_transcription),
    };
    return level_choose(argc, argv) ? level_verdict(cmocka_run_group_tests(tests, NULL, NULL)) : 2;
}
