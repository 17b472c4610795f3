/* No call needs more than 16 KiB of stack, libcrypto's frames and the workload's included. */
#include <openssl/async.h>

#include "tests/robustness/workload.h"
#include "tests/support/private_stack.h"

enum {
    BUDGET = 16 * 1024,
    PAINT = 0xa5,
};

typedef bool run_function(struct workload *workload);

static _Alignas(64) uint8_t stack[4 * BUDGET];
static struct workload *current;
static run_function *run;
static bool succeeded;
static size_t excesses, most;

static void enter(void)
{
    succeeded = run(current);
}

static size_t stack_used(struct workload *workload, run_function *function)
{
    size_t unused = 0;

    current = workload;
    run = function;
    /* Once beforehand, for this program's lazy binding. */
    assert_true(run(workload));
    memset(stack, PAINT, sizeof stack);
    run_on_stack(stack, sizeof stack, enter);
    assert_true(succeeded);
    while (stack[unused] == PAINT)
        unused++;
    return sizeof stack - unused;
}

static int run_as_job(void *unused)
{
    return ASYNC_get_current_job() && run(current);
}

/* A job's stack is 32 KiB, on the heap, with no guard page. */
static void expect_same_result_in_a_job(void)
{
    static uint8_t expected[MAX_RESULT];
    ASYNC_JOB *job = NULL;
    int ok = 0;

    memcpy(expected, current->result, sizeof expected);
    assert_int_equal(ASYNC_start_job(&job, NULL, &ok, run_as_job, NULL, 0), ASYNC_FINISH);
    assert_true(ok);
    expect_same(current->result, expected, sizeof expected, "%s in a job", current->name);
}

static void check(struct workload *workload, run_function *function)
{
    const size_t used = stack_used(workload, function);
    most = used > most ? used : most;
    if (used > BUDGET) {
        print_message("%s%s, %zu bytes: %zu of stack\n", workload->name,
                      workload->with_options ? " with options" : "", workload->length, used);
        excesses++;
    } else if (ASYNC_is_capable()) {
        expect_same_result_in_a_job();
    }
}

static void check_workload(struct workload *workload)
{
    /* For the serial kernels, a padded batch, and whole batches of blocks or of leaves. */
    static const size_t lengths[] = {17, 333, SECRET_BYTES};

    workload->with_forgery = true;
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        workload->length = lengths[i];
        check(workload, workload_run);
    }
}

static bool hash_a_tall_tree_on_threads(struct workload *workload)
{
    static uint8_t message[1 << 20];
    digest_of(workload->name,
              PARAMS(NUMBER("threads", 2), NUMBER("tree-leaf", 1), NUMBER("tree-fanout", 1),
                     NUMBER("tree-height", 255)),
              message, sizeof message, workload->result, 32);
    return true;
}

static bool run_self_test(struct workload *workload)
{
    OSSL_PROVIDER *seine = OSSL_PROVIDER_load(library, "seine");
    return OSSL_PROVIDER_self_test(seine) && OSSL_PROVIDER_unload(seine);
}

static void check_level(void)
{
    static const char *const trees[] = {"SKEIN-256-XOF", "SKEIN-512-XOF", "SKEIN-1024-XOF"};
    static struct workload workload;

    most = 0;
    for_each_workload(check_workload);
    for (size_t i = 0; i < COUNT_OF(trees); i++) {
        workload.name = trees[i];
        check(&workload, hash_a_tall_tree_on_threads);
    }
    workload.name = "the self-test";
    check(&workload, run_self_test);
    print_message("at most %zu bytes\n", most);
}

static void every_call_is_within_the_budget(void **state)
{
    at_every_level(check_level);
    assert_int_equal(excesses, 0);
}

static bool run_greedily(struct workload *workload)
{
    uint8_t frame[BUDGET];
    wipe(frame, 1);
    return true;
}

static void the_check_sees_one_deep_byte(void **state)
{
    assert_in_range(stack_used(NULL, run_greedily), BUDGET + 1, BUDGET + 1024);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_check_sees_one_deep_byte),
        cmocka_unit_test(every_call_is_within_the_budget),
    };
    if (!STACK_FRAMES_ARE_AS_SHIPPED)
        return EXIT_SKIP;
    return cmocka_run_group_tests(tests, load_seine, unload_seine);
}
