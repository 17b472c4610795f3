/* A tree's worker leaves the same bytes on its stack under any key. */
#include <stdlib.h>

#include "impl/skein/tree.h"
#include "tests/support/private_stack.h"
#include "tests/support/test.h"

static _Alignas(64) uint8_t stack[32 * 1024];
static task_function *current_task;
static void *current_argument;

static void work(void)
{
    current_task(current_argument, false);
}

/* The worker is first, and so does all the work. */
static void run_on_private_stack(size_t threads, task_function *task, void *argument)
{
    current_task = task;
    current_argument = argument;
    run_on_stack(stack, sizeof stack, work);
    task(argument, true);
}

static void check_plan(const struct skein_plan *plan)
{
    static const uint8_t message[600 * 1024];
    static uint8_t earlier[sizeof stack];
    const struct skein_shape shape = {3, 2, 3};
    struct skein_tree *tree = malloc(skein_tree_size(plan, shape));

    /* The first turn is for lazy binding. */
    for (size_t turn = 0; turn < 3; turn++) {
        struct skein_chain keyed;
        random_fill((uint8_t *)&keyed, sizeof keyed);
        memcpy(earlier, stack, sizeof stack);
        memset(stack, 0xa5, sizeof stack);
        current_task = NULL;
        skein_tree_start(tree, plan, shape, &keyed);
        skein_tree_update(tree, message, sizeof message, &(struct runner){run_on_private_stack, 2});
        assert_non_null(current_task);
    }
    free(tree);
    expect_same(stack, earlier, sizeof stack, "Skein-%zu with %s", 8 * plan->size,
                plan->lanes ? plan->lanes->name : plan->serial->name);
}

static void no_worker_leaves_secrets(void **state)
{
    for (size_t index = 0; index < SKEIN_SIZES; index++) {
        struct skein_plan plan = {.size = (size_t)32 << index, .serial = &skein_portable[index]};
        check_plan(&plan);
        for (size_t k = 0; skein_lanes_kernels[k]; k++) {
            plan.lanes = &skein_lanes_kernels[k][index];
            if (plan.lanes->lanes > 0 && cpu_has(cpu_detect(), plan.lanes->needs))
                check_plan(&plan);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_worker_leaves_secrets)};
    if (!STACK_FRAMES_ARE_AS_SHIPPED)
        return EXIT_SKIP;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
