/* Each allocation fails in turn: that gives an error or the right result, and leaks nothing. */
#include "tests/robustness/heap.h"
#include "tests/robustness/workload.h"

static void fail_allocations(size_t first, size_t last)
{
    heap.attempts = heap.failures = heap.seine.failures = 0;
    heap.first_failure = first;
    heap.last_failure = last;
}

/* Returns whether the workload got as far as that allocation. */
static bool survives(struct workload *workload, const struct workload *expected, size_t first,
                     size_t last)
{
    const size_t blocks = heap_settled_blocks();

    /* Makes the error queue now, since a failure could not be reported without it. */
    ERR_clear_error();
    fail_allocations(first, last);
    const bool succeeded = workload_run(workload);
    heap.last_failure = 0;

    if (succeeded) {
        assert_int_equal(heap.seine.failures, 0);
        assert_int_equal(workload->result_length, expected->result_length);
        expect_same(workload->result, expected->result, expected->result_length,
                    "%s without allocation %zu", workload->name, first);
    } else if (heap.seine.failures > 0 && first == last) {
        expect_error("out of memory", "could not allocate");
    }
    assert_true(succeeded || heap.failures > 0);
    if (heap_settled_blocks() != blocks)
        fail_msg("%s leaks without allocation %zu", workload->name, first);
    return heap.failures > 0;
}

static void fail_each_allocation(struct workload *workload)
{
    static struct workload expected;
    size_t refused_to_seine = 0;

    workload->length = 600;
    assert_true(workload_run(workload));
    expected = *workload;
    for (size_t n = 1; survives(workload, &expected, n, n); n++) {
        refused_to_seine += heap.seine.failures;
        survives(workload, &expected, n, SIZE_MAX);
    }
    /* At least a context and its copy. */
    assert_true(refused_to_seine >= 2);
}

static void every_algorithm_survives(void **state)
{
    for_each_workload(fail_each_allocation);
}

/* A caller that misses the failure must not get the hash of a message with a gap. */
static void a_failed_update_spoils_the_message(void **state)
{
    EVP_MD_CTX *context = new_digest("SKEIN-512-512-TREE", NULL);
    uint8_t hash[64];

    fail_allocations(1, 1);
    assert_false(EVP_DigestUpdate(context, "lost", 4));
    expect_error("out of memory", "tree");
    assert_false(EVP_DigestUpdate(context, "rest", 4));
    assert_false(EVP_DigestFinal_ex(context, hash, NULL));
    ERR_clear_error();
    EVP_MD_CTX_free(context);
}

static void loading_fails_cleanly(void **state)
{
    OSSL_LIB_CTX *other = OSSL_LIB_CTX_new();
    const size_t bytes = heap.seine.live_bytes;

    heap.fails_only_seine = true;
    fail_allocations(1, 1);
    assert_null(OSSL_PROVIDER_load(other, "seine"));
    assert_int_equal(heap.seine.failures, 1);
    heap.fails_only_seine = false;
    ERR_clear_error();
    OSSL_LIB_CTX_free(other);
    assert_int_equal(heap.seine.live_bytes, bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_algorithm_survives),
        cmocka_unit_test(a_failed_update_spoils_the_message),
        cmocka_unit_test(loading_fails_cleanly),
    };
    return heap_install() ? cmocka_run_group_tests(tests, load_seine, unload_seine) : EXIT_SKIP;
}
