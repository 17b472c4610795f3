/* The self test passes on sound kernels, and notices any one function of any kernel going wrong. */
#include "tests/kernels/level.h"

static const struct block_kernel *sound_block;
static const struct skein_serial_kernel *sound_serial;
static const struct skein_lanes_kernel *sound_lanes;
static const struct ghash_kernel *sound_ghash;

static void wrong_encrypt(const void *schedule, uint8_t *out, const uint8_t *in,
                          const uint8_t *mask, size_t blocks)
{
    sound_block->encrypt(schedule, out, in, mask, blocks);
    out[8 * blocks - 1] ^= 1;
}

static void wrong_decrypt(const void *schedule, uint8_t *out, const uint8_t *in,
                          const uint8_t *mask, size_t blocks)
{
    sound_block->decrypt(schedule, out, in, mask, blocks);
    out[8 * blocks - 1] ^= 1;
}

static void wrong_chain(const void *schedule, uint8_t *state, uint8_t *out, const uint8_t *in,
                        size_t blocks)
{
    sound_block->chain(schedule, state, out, in, blocks);
    state[0] ^= 1;
}

static void wrong_ctr(const void *schedule, const uint8_t *counter, uint8_t *out, const uint8_t *in,
                      size_t blocks)
{
    sound_block->ctr(schedule, counter, out, in, blocks);
    out[8 * blocks - 1] ^= 1;
}

static void wrong_xts(const void *schedule, bool encrypting, uint8_t *tweak, uint8_t *out,
                      const uint8_t *in, size_t blocks)
{
    sound_block->xts(schedule, encrypting, tweak, out, in, blocks);
    out[8 * blocks - 1] ^= 1;
}

static void wrong_compress(uint64_t *chain, uint64_t tweak[2], const uint8_t *blocks, size_t count,
                           size_t step)
{
    sound_serial->compress(chain, tweak, blocks, count, step);
    chain[1] ^= 1;
}

static void wrong_nodes(uint8_t *results, const struct skein_nodes *nodes, size_t words)
{
    sound_lanes->hash_nodes(results, nodes, words);
    results[8 * words * nodes->count - 1] ^= 1;
}

static void wrong_output(const struct threefish_schedule *schedule, uint64_t first, uint8_t *out,
                         const uint8_t *mask, size_t blocks)
{
    sound_lanes->output(schedule, first, out, mask, blocks);
    out[8 * schedule->words * blocks - 1] ^= 1;
}

static void wrong_absorb(const struct ghash_key *key, uint8_t state[GHASH_BLOCK],
                         const uint8_t *data, size_t blocks)
{
    sound_ghash->absorb(key, state, data, blocks);
    state[0] ^= 1;
}

static void expect_blame(const struct plans *plans, const char *name)
{
    const char *blamed = plans_self_test(plans);
    assert_non_null(blamed);
    assert_string_equal(blamed, name);
}

static void passes_on_sound_kernels(void **state)
{
    struct plans plans;
    for (int constant_time = 0; constant_time <= 1; constant_time++) {
        plans_init(&plans, level_features, constant_time);
        assert_null(plans_self_test(&plans));
    }
}

static void break_each_function(struct plans *plans, struct block_plan *plan, size_t index)
{
    sound_block = plan->kernels[index];
    for (int fault = 0; fault < 5; fault++) {
        struct block_kernel broken = *sound_block;
        if (fault == 0)
            broken.encrypt = wrong_encrypt;
        else if (fault == 1)
            broken.decrypt = wrong_decrypt;
        else if (fault == 2 && broken.chain)
            broken.chain = wrong_chain;
        else if (fault == 3 && broken.ctr)
            broken.ctr = wrong_ctr;
        else if (fault == 4 && broken.xts)
            broken.xts = wrong_xts;
        else
            continue;
        plan->kernels[index] = &broken;
        expect_blame(plans, plan->cipher->name);
        plan->kernels[index] = sound_block;
    }
}

static void fails_on_a_wrong_cipher_kernel(void **state)
{
    struct plans plans;
    plans_init(&plans, level_features, false);
    for (size_t id = 0; id < BLOCK_CIPHERS; id++)
        for (size_t i = 0; i < plans.ciphers[id].count; i++)
            break_each_function(&plans, &plans.ciphers[id], i);
}

static void fails_on_a_wrong_skein_kernel(void **state)
{
    for (size_t index = 0; index < SKEIN_SIZES; index++) {
        struct plans plans;
        struct skein_plan *plan = &plans.skein[index];
        plans_init(&plans, level_features, false);

        sound_serial = plan->serial;
        struct skein_serial_kernel serial = *sound_serial;
        serial.compress = wrong_compress;
        plan->serial = &serial;
        expect_blame(&plans, "Skein");
        plan->serial = sound_serial;

        for (int fault = 0; fault < 4; fault++) {
            const struct skein_lanes_kernel **slot = fault < 2 ? &plan->lanes : &plan->fewer_lanes;
            if (!(sound_lanes = *slot))
                continue;
            struct skein_lanes_kernel lanes = *sound_lanes;
            lanes.hash_nodes = fault % 2 == 0 ? wrong_nodes : lanes.hash_nodes;
            lanes.output = fault % 2 == 1 ? wrong_output : lanes.output;
            *slot = &lanes;
            expect_blame(&plans, "Skein");
            *slot = sound_lanes;
        }
    }
}

static void fails_on_a_wrong_ghash_kernel(void **state)
{
    struct plans plans;
    plans_init(&plans, level_features, false);
    sound_ghash = plans.ghash;
    struct ghash_kernel broken = *sound_ghash;
    broken.absorb = wrong_absorb;
    plans.ghash = &broken;
    expect_blame(&plans, "GHASH");
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(passes_on_sound_kernels),
        cmocka_unit_test(fails_on_a_wrong_cipher_kernel),
        cmocka_unit_test(fails_on_a_wrong_skein_kernel),
        cmocka_unit_test(fails_on_a_wrong_ghash_kernel),
    };
    if (!level_choose(argc, argv))
        return 2;
    for (size_t i = 0; twofish.kernels[i]; i++)
        level_runs(twofish.kernels[i]->needs);
    return level_verdict(cmocka_run_group_tests(tests, NULL, NULL));
}
