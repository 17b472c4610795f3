/* Every block-cipher kernel against its cipher's portable one, at all lengths around its batch. */
#include "impl/modes/ctr.h"
#include "impl/modes/xts.h"
#include "tests/kernels/level.h"

enum {
    MOST_BYTES = 3 * MAX_BATCH_BYTES
};

/* The same key under the kernel being tested and under the portable one. */
struct trial {
    const struct block_kernel *kernel;
    struct block_plan plan, portable_plan;
    struct block_key key, portable_key;
    size_t size;
};

typedef void check_function(struct trial *trial, size_t blocks, enum placement placement);

static size_t key_length_for(const struct block_cipher *cipher, size_t turn)
{
    if (cipher == &twofish)
        return 16 + 8 * (turn % 3);
    return cipher == &twine ? 10 + 6 * (turn % 2) : cipher->block_size;
}

/* A plan that gives every block to `kernel`, on padded batches if need be. */
static void plan_for(struct trial *trial, const struct block_cipher *cipher,
                     const struct block_kernel *kernel)
{
    struct block_plan *portable = &trial->portable_plan;

    /* The reference is the last kernel alone, which takes one block at a time. */
    block_plan_init(portable, cipher, 0, true);
    const struct block_kernel *reference = portable->kernels[portable->count - 1];
    memset(portable->route, (int)portable->count - 1, sizeof portable->route);

    block_plan_init(&trial->plan, cipher, level_features, false);
    trial->plan.kernels[0] = kernel;
    trial->plan.kernels[1] = reference;
    trial->plan.tables[0] = kernel->prepare != NULL;
    trial->plan.tables[1] = reference->prepare ? 2 : 0;
    memset(trial->plan.route, 0, sizeof trial->plan.route);
    trial->plan.count = kernel->chain ? 1 : 2;
    trial->kernel = kernel;
    trial->size = cipher->block_size;
}

static void set_random_key(struct trial *trial, size_t turn)
{
    const struct block_cipher *cipher = trial->plan.cipher;
    const size_t length = key_length_for(cipher, turn);
    const uint8_t *key = fenced(0, length, turn % PLACEMENTS);

    block_set_key(&trial->key, &trial->plan, key, length);
    block_set_key(&trial->portable_key, &trial->portable_plan, key, length);
    if (cipher->block_size > 16) {
        const uint8_t *tweak = fenced(0, THREEFISH_TWEAK, AT_THE_END);
        threefish_set_tweak(&trial->key, tweak);
        threefish_set_tweak(&trial->portable_key, tweak);
    }
}

static void for_each_kernel_and_length(check_function *check)
{
    static struct trial trial;
    for (size_t id = 0; id < BLOCK_CIPHERS; id++) {
        for (const struct block_kernel *const *kernel = block_ciphers[id]->kernels; *kernel;
             kernel++) {
            if (!level_runs((*kernel)->needs))
                continue;
            const size_t batch = (*kernel)->batch;
            assert_true(batch * block_ciphers[id]->block_size <= MAX_BATCH_BYTES);
            assert_true(batch <= MAX_BATCH);
            plan_for(&trial, block_ciphers[id], *kernel);
            for (size_t blocks = 0; blocks <= 2 * batch + 4; blocks++) {
                /* Whole batches take the fused loops, so they get more keys and counters. */
                const size_t turns = blocks % batch == 0 ? 4 * PLACEMENTS : repetitions(PLACEMENTS);
                for (size_t turn = blocks; turn < blocks + turns; turn++) {
                    set_random_key(&trial, turn + turn / PLACEMENTS);
                    check(&trial, blocks, turn % PLACEMENTS);
                }
            }
        }
    }
}

static void compare(const struct trial *trial, const uint8_t *actual, const uint8_t *expected,
                    size_t length, const char *what)
{
    expect_same(actual, expected, length, "%s %s, %s", trial->plan.cipher->name,
                trial->kernel->name, what);
}

static void check_blocks(struct trial *trial, size_t blocks, enum placement placement)
{
    const size_t length = blocks * trial->size;
    uint8_t expected[MOST_BYTES], masked[MOST_BYTES];

    for (int encrypting = 0; encrypting <= 1; encrypting++) {
        const __typeof__(&block_encrypt) crypt = encrypting ? block_encrypt : block_decrypt;
        uint8_t *in = fenced(0, length, placement), *mask = fenced(1, length, placement);
        uint8_t *out = fenced(2, length, placement);

        crypt(&trial->portable_key, expected, in, NULL, blocks);
        for (size_t i = 0; i < length; i++)
            masked[i] = expected[i] ^ mask[i];
        crypt(&trial->key, out, in, mask, blocks);
        compare(trial, out, masked, length, "with a mask");
        crypt(&trial->key, mask, in, mask, blocks);
        compare(trial, mask, masked, length, "over its mask");
        crypt(&trial->key, in, in, NULL, blocks);
        compare(trial, in, expected, length, "in place");
    }
}

static void check_chain(struct trial *trial, size_t blocks, enum placement placement)
{
    if (!trial->kernel->chain)
        return;
    const size_t size = trial->size, length = blocks * size;
    uint8_t *text = fenced(0, length, placement), *state = fenced(1, size, placement);
    uint8_t expected[MAX_BLOCK_BYTES + MOST_BYTES], silent[MAX_BLOCK_BYTES];

    memcpy(expected, state, size);
    memcpy(silent, state, size);
    for (size_t at = 0; at < length; at += size) {
        xor_bytes(expected + size + at, expected + at, text + at, size);
        block_encrypt(&trial->portable_key, expected + size + at, expected + size + at, NULL, 1);
    }
    block_chain(&trial->key, silent, NULL, text, blocks);
    compare(trial, silent, expected + length, size, "chain without output");
    block_chain(&trial->key, state, text, text, blocks);
    compare(trial, text, expected + size, length, "chain");
    compare(trial, state, expected + length, size, "chain's state");
}

static void check_ctr(struct trial *trial, size_t blocks, enum placement placement)
{
    const size_t size = trial->size, length = blocks * size;
    uint8_t *text = fenced(0, length, placement), counter[MAX_BLOCK_BYTES], expected[MOST_BYTES];
    struct ctr ctr = {0};

    /* Somewhere in the message, the counter carries through a random number of bytes. */
    const size_t ones = random_below(4) == 0 ? size : 1 + random_below(size);
    random_fill(counter, size);
    memset(counter + size - ones, 0xff, ones);
    counter[size - 1] -= (uint8_t)random_below(blocks + 1);
    memcpy(ctr.stream.iv, counter, size);

    for (size_t at = 0; at < length; at += size) {
        block_encrypt(&trial->portable_key, expected + at, counter, text + at, 1);
        for (size_t i = size; i-- > 0 && ++counter[i] == 0;)
            ;
    }
    /* In one call, or in pieces that draw on what the ones before have left. */
    for (size_t at = 0, most = random_below(2) ? length : 1 + random_below(9 * size);
         at < length;) {
        const size_t piece =
            most == length ? length : min_size(random_below(most + 1), length - at);
        ctr_crypt(&trial->key, &ctr, text + at, text + at, piece, NULL);
        at += piece;
    }
    compare(trial, text, expected, length, "CTR");
    compare(trial, ctr.stream.iv, counter, size, "CTR's next counter");
}

static void check_xts(struct trial *trial, size_t blocks, enum placement placement)
{
    if (!trial->kernel->xts || blocks == 0)
        return;
    const bool encrypting = random_below(2);
    const size_t length =
        blocks * XTS_BLOCK + (blocks % trial->kernel->batch ? random_below(XTS_BLOCK) : 0);
    uint8_t *text = fenced(0, length, placement), *iv = fenced(1, XTS_BLOCK, placement);
    uint8_t expected[MOST_BYTES];

    xts_crypt(&trial->portable_key, &trial->portable_key, encrypting, iv, expected, text, length);
    xts_crypt(&trial->key, &trial->key, encrypting, iv, text, text, length);
    compare(trial, text, expected, length, "XTS");
}

static void blocks_match_portable(void **state)
{
    for_each_kernel_and_length(check_blocks);
}

static void chaining_matches_portable(void **state)
{
    for_each_kernel_and_length(check_chain);
}

static void ctr_matches_portable(void **state)
{
    for_each_kernel_and_length(check_ctr);
}

static void xts_matches_portable(void **state)
{
    for_each_kernel_and_length(check_xts);
}

/* The plans as users get them, which split a length among several kernels. */
static void every_route_matches_portable(void **state)
{
    static struct trial trial;
    for (size_t turn = 0; turn < 2 * (size_t)BLOCK_CIPHERS; turn++) {
        const struct block_cipher *cipher = block_ciphers[turn / 2];
        plan_for(&trial, cipher, cipher->kernels[0]);
        block_plan_init(&trial.plan, cipher, level_features, turn % 2);
        trial.kernel = trial.plan.kernels[0];
        for (size_t blocks = 0; blocks <= 2 * trial.kernel->batch + 4; blocks++) {
            set_random_key(&trial, blocks);
            check_blocks(&trial, blocks, blocks % PLACEMENTS);
            check_ctr(&trial, blocks, blocks % PLACEMENTS);
            check_xts(&trial, blocks, blocks % PLACEMENTS);
        }
    }
}

static void constant_time_plans_hold_no_tables(void **state)
{
    struct plans plans;
    plans_init(&plans, level_features, true);
    for (size_t id = 0; id < BLOCK_CIPHERS; id++) {
        const struct block_plan *plan = &plans.ciphers[id];
        assert_true(plan->keying->constant_time);
        assert_non_null(plan->kernels[plan->count - 1]->chain);
        for (size_t i = 0; i < plan->count; i++)
            assert_true(plan->kernels[i]->constant_time);
    }
}

/* The manual promises it wherever Twofish has a wide kernel, and a cycle count could undo it. */
static void whole_batches_avoid_the_tables(void **state)
{
    struct block_plan plan;
    block_plan_init(&plan, &twofish, level_features, false);
    const bool has_wide_kernel = level_features & (CPU_AVX2 | CPU_NEON);
    for (size_t blocks = plan.kernels[0]->batch; blocks <= MAX_BATCH; blocks++)
        assert_int_equal(plan.kernels[plan.route[blocks]]->constant_time, has_wide_kernel);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_match_portable),
        cmocka_unit_test(chaining_matches_portable),
        cmocka_unit_test(ctr_matches_portable),
        cmocka_unit_test(xts_matches_portable),
        cmocka_unit_test(every_route_matches_portable),
        cmocka_unit_test(constant_time_plans_hold_no_tables),
        cmocka_unit_test(whole_batches_avoid_the_tables),
    };
    return level_choose(argc, argv) ? level_verdict(cmocka_run_group_tests(tests, NULL, NULL)) : 2;
}
