/* The streaming tree against the paper's recursive definition. */
#include <stdlib.h>

#include "impl/skein/tree.h"
#include "tests/kernels/level.h"

struct tree_case {
    struct skein_plan plan;
    struct skein_shape shape;
    struct skein_chain start;
    unsigned final_bits;
    size_t threads;
};

/* Section 3.5.6, where `message` is M_level. */
static void hash_recursively(const struct tree_case *tree, size_t level, const uint8_t *message,
                             size_t length, uint8_t *result)
{
    const struct skein_plan plan = {.size = tree->plan.size,
                                    .serial = &skein_portable[skein_size_index(tree->plan.size)]};
    const size_t size = plan.size, exponent = level == 0 ? tree->shape.leaf : tree->shape.fanout;
    const size_t node =
        level + 1 == tree->shape.height || exponent > 20 ? length + 1 : size << exponent;
    const size_t count = length == 0 ? 1 : (length + node - 1) / node;

    if (level > 0 && length == size) {
        memcpy(result, message, size);
        return;
    }
    uint8_t *next = test_malloc(count * size);
    for (size_t i = 0; i < count; i++) {
        struct ubi ubi;
        ubi_start(&ubi, &tree->start, ubi_flags(UBI_MESSAGE, level + 1), i * node);
        ubi_update(&ubi, &plan, message + i * node, min_size(node, length - i * node));
        ubi_finish(&ubi, &plan, level == 0 && i == count - 1 ? tree->final_bits : 0);
        skein_chain_to_bytes(next + i * size, &ubi.chain, size);
    }
    hash_recursively(tree, level + 1, next, count * size, result);
    test_free(next);
}

/* Either the caller or a worker may be first, and do it all. Real threads are tested through EVP.
 */
static void run_in_any_order(size_t threads, task_function *task, void *argument)
{
    const bool caller_is_first = random_below(2);
    assert_true(threads >= 2);
    task(argument, caller_is_first);
    task(argument, !caller_is_first);
}

/* In pieces of up to `most_piece` bytes, moving to a copy of the tree now and then. */
static void hash_streaming(const struct tree_case *tree, const uint8_t *message, size_t length,
                           size_t most_piece, uint8_t *result)
{
    const size_t bytes = skein_tree_size(&tree->plan, tree->shape);
    struct skein_tree *state = malloc(bytes);
    struct skein_chain chain;

    skein_tree_start(state, &tree->plan, tree->shape, &tree->start);
    for (size_t done = 0; done < length;) {
        const size_t piece = min_size(length - done, random_below(most_piece + 1));
        skein_tree_update(state, message + done, piece,
                          &(struct runner){run_in_any_order, tree->threads});
        done += piece;
        if (random_below(16) == 0) {
            struct skein_tree *copy = malloc(bytes);
            skein_tree_copy(copy, state);
            skein_tree_wipe(state);
            free(state);
            state = copy;
        }
    }
    skein_tree_finish(state, &chain, tree->final_bits);
    skein_chain_to_bytes(result, &chain, tree->plan.size);
    free(state);
}

static void check(struct skein_shape shape, size_t size, size_t length, size_t most_piece,
                  size_t threads)
{
    struct tree_case tree = {.shape = shape, .threads = threads};
    uint8_t *message = test_malloc(length + 1), expected[SKEIN_MAX_BYTES], actual[SKEIN_MAX_BYTES];

    skein_plan_init(&tree.plan, size, level_features);
    random_fill((uint8_t *)&tree.start, sizeof tree.start);
    random_fill(message, length);
    tree.final_bits = length > 0 && random_below(3) == 0 ? 1 + (unsigned)random_below(7) : 0;
    hash_recursively(&tree, 0, message, length, expected);
    hash_streaming(&tree, message, length, most_piece, actual);
    expect_same(actual, expected, size, "Skein-%zu, shape %u %u %u, %zu bytes, %zu threads",
                8 * size, shape.leaf, shape.fanout, shape.height, length, threads);
    test_free(message);
}

static uint8_t usually_small(unsigned least, unsigned spread)
{
    return (uint8_t)(least + random_below(random_below(8) == 0 ? 256 - least : spread));
}

static void random_shapes_and_splits(void **state)
{
    for (size_t i = 0; i < repetitions(600); i++) {
        const struct skein_shape shape = {usually_small(1, 6), usually_small(1, 4),
                                          usually_small(2, 6)};
        const size_t size = (size_t)32 << random_below(SKEIN_SIZES);
        /* Often on a boundary of leaves or batches, or one byte either side. */
        const size_t unit = (size_t)1 << random_below(14), near = unit * (1 + random_below(9));
        check(shape, size, i % 50 == 0 ? 0 : near + random_below(3) - 1, 1 + random_below(2 * near),
              1 + random_below(4));
    }
}

static void large_updates_on_threads(void **state)
{
    static const struct skein_shape shapes[] = {
        {6, 1, 2}, {1, 1, 255}, {13, 2, 3}, {7, 9, 4}, {4, 1, 3}};
    for (size_t i = 0; i < repetitions(3 * COUNT_OF(shapes)); i++) {
        const size_t length = 600000 + random_below(repetitions(5000000));
        check(shapes[i % COUNT_OF(shapes)], (size_t)32 << (i + 1) % SKEIN_SIZES, length, 4 * length,
              2 + random_below(70));
    }
}

static void memory_is_bounded_for_every_shape(void **state)
{
    for (size_t index = 0; index < SKEIN_SIZES; index++) {
        struct skein_plan plan;
        skein_plan_init(&plan, (size_t)32 << index, level_features);
        /* Sizes stop changing once a node can never fill. The 16 KiB is for the rest of a context.
         */
        for (uint8_t leaf = 1; leaf <= 66; leaf++)
            for (uint8_t fanout = 1; fanout <= 66; fanout++)
                assert_in_range(skein_tree_size(&plan, (struct skein_shape){leaf, fanout, 255}), 1,
                                (1024 - 16) * 1024);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_shapes_and_splits),
        cmocka_unit_test(large_updates_on_threads),
        cmocka_unit_test(memory_is_bounded_for_every_shape),
    };
    if (!level_choose(argc, argv))
        return 2;
    for (size_t i = 0; skein_lanes_kernels[i]; i++)
        level_runs(skein_lanes_kernels[i]->needs);
    return level_verdict(cmocka_run_group_tests(tests, NULL, NULL));
}
