/* Every Skein kernel against the portable one. */
#include "impl/skein/nodes.h"
#include "impl/skein/output.h"
#include "tests/kernels/level.h"

static struct skein_plan portable_plan(size_t index)
{
    return (struct skein_plan){.size = (size_t)32 << index, .serial = &skein_portable[index]};
}

static struct skein_chain random_chain(void)
{
    struct skein_chain chain;
    random_fill((uint8_t *)&chain, sizeof chain);
    return chain;
}

static void check_serial(const struct skein_serial_kernel *kernel, size_t index, size_t blocks,
                         enum placement placement)
{
    const size_t size = (size_t)32 << index, step = blocks == 1 ? random_below(size + 1) : size;
    const uint8_t *data = fenced(0, blocks * size, placement);
    uint64_t *chain = (uint64_t *)fenced(1, size, AT_THE_END), expected[SKEIN_MAX_WORDS];
    /* The position crosses 4 GiB. */
    uint64_t tweak[2] = {(1ULL << 32) - random_below(2 * size), random_word()};
    uint64_t expected_tweak[2] = {tweak[0], tweak[1]};

    memcpy(expected, chain, size);
    skein_portable[index].compress(expected, expected_tweak, data, blocks, step);
    kernel->compress(chain, tweak, data, blocks, step);
    expect_same(chain, expected, size, "%s, Skein-%zu", kernel->name, 8 * size);
    expect_same(tweak, expected_tweak, sizeof tweak, "%s's tweak", kernel->name);
}

static void serial_kernels_match_portable(void **state)
{
    for (size_t k = 0; skein_serial_kernels[k]; k++) {
        for (size_t index = 0; index < SKEIN_SIZES; index++) {
            const struct skein_serial_kernel *kernel = &skein_serial_kernels[k][index];
            for (size_t turn = 0; kernel->compress && level_runs(kernel->needs) && turn < 30;
                 turn++)
                check_serial(kernel, index, 1 + turn % 5, turn % PLACEMENTS);
        }
    }
}

typedef void check_function(const struct skein_plan *plan, const struct skein_plan *portable,
                            size_t count, enum placement placement);

static void for_each_lanes_kernel_and_count(check_function *check)
{
    for (size_t k = 0; skein_lanes_kernels[k]; k++) {
        for (size_t index = 0; index < SKEIN_SIZES; index++) {
            struct skein_lanes_kernel eager = skein_lanes_kernels[k][index];
            const struct skein_plan portable = portable_plan(index),
                                    plan = {portable.size, portable.serial, &eager, NULL};
            if (eager.lanes == 0)
                continue;
            eager.break_even = 1;
            assert_true(eager.lanes * plan.size <= SKEIN_BATCH_BYTES);
            for (size_t count = 1; level_runs(eager.needs) && count <= 2 * eager.lanes + 2; count++)
                for (size_t turn = 0; turn < repetitions(PLACEMENTS); turn++)
                    check(&plan, &portable, count, (count + turn) % PLACEMENTS);
        }
    }
}

static void check_nodes(const struct skein_plan *plan, const struct skein_plan *portable,
                        size_t count, enum placement placement)
{
    const struct skein_chain chain = random_chain();
    const size_t node_bytes = plan->size << (1 + random_below(3));
    const struct skein_nodes nodes = {
        chain.words,
        ubi_flags(UBI_MESSAGE, 1 + random_below(60)),
        (1ULL << 32) - node_bytes * random_below(count),
        fenced(0, count * node_bytes, placement),
        node_bytes,
        count,
    };
    const size_t lanes = plan->lanes->lanes, room = (count + lanes - 1) / lanes * lanes;
    uint8_t *results = fenced(1, room * plan->size, placement), expected[3 * SKEIN_BATCH_BYTES];

    skein_hash_nodes(expected, portable, &nodes);
    skein_hash_nodes(results, plan, &nodes);
    expect_same(results, expected, count * plan->size, "%s on %zu nodes of Skein-%zu",
                plan->lanes->name, count, 8 * plan->size);
}

static void check_output(const struct skein_plan *plan, const struct skein_plan *portable,
                         size_t count, enum placement placement)
{
    const struct skein_chain chain = random_chain();
    const size_t length = count * plan->size + random_below(plan->size);
    /* The block number crosses 32 bits. */
    const uint64_t position = ((uint64_t)plan->size << 32) - random_below(length);
    uint8_t *text = fenced(0, length, placement), expected[3 * SKEIN_BATCH_BYTES];
    const uint8_t *mask = random_below(2) ? text : NULL;
    struct skein_output output;

    skein_output_start(&output, &chain);
    skein_output_seek(&output, portable, position);
    skein_output_read(&output, portable, expected, mask, length);
    skein_output_seek(&output, plan, position);
    skein_output_read(&output, plan, text, mask, length);
    expect_same(text, expected, length, "%s output of Skein-%zu", plan->lanes->name,
                8 * plan->size);
}

static void nodes_match_portable(void **state)
{
    for_each_lanes_kernel_and_count(check_nodes);
}

static void output_matches_portable(void **state)
{
    for_each_lanes_kernel_and_count(check_output);
}

/* The plans as users get them, which split a count between two kernels. */
static void planned_splits_match_portable(void **state)
{
    for (size_t index = 0; index < SKEIN_SIZES; index++) {
        const struct skein_plan portable = portable_plan(index);
        struct skein_plan plan;
        skein_plan_init(&plan, portable.size, level_features);
        for (size_t count = 1; plan.lanes && count * plan.size < 3 * (size_t)SKEIN_BATCH_BYTES;
             count++) {
            check_nodes(&plan, &portable, count, count % PLACEMENTS);
            check_output(&plan, &portable, count, count % PLACEMENTS);
        }
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(serial_kernels_match_portable),
        cmocka_unit_test(nodes_match_portable),
        cmocka_unit_test(output_matches_portable),
        cmocka_unit_test(planned_splits_match_portable),
    };
    return level_choose(argc, argv) ? level_verdict(cmocka_run_group_tests(tests, NULL, NULL)) : 2;
}
