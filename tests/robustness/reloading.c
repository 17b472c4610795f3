/* Loading, using and unloading the module a thousand times leaves nothing behind. */
#include "tests/robustness/heap.h"
#include "tests/robustness/workload.h"

enum {
    LOADS = 1000
};

static const struct {
    int operation;
    const char *name;
} uses[] = {
    {OSSL_OP_CIPHER, "TWOFISH-256-GCM"}, {OSSL_OP_DIGEST, "SKEIN-512-512-TREE"},
    {OSSL_OP_MAC, "SKEIN-256-MAC"},      {OSSL_OP_KDF, "SKEIN-1024-KDF"},
    {OSSL_OP_MAC, "THREEFISH-512-CMAC"},
};

static void load_use_and_unload(size_t round)
{
    static struct workload workload, expected[COUNT_OF(uses)];
    const size_t use = round % COUNT_OF(uses);
    OSSL_LIB_CTX *context = OSSL_LIB_CTX_new();
    OSSL_PROVIDER *seine = OSSL_PROVIDER_load(context, "seine");

    assert_non_null(seine);
    workload_open(&workload, context, uses[use].operation, uses[use].name);
    assert_non_null(workload.method);
    workload.with_forgery = true;
    /* A fetched algorithm must keep the module alive. */
    if (round % 2 == 0)
        assert_true(OSSL_PROVIDER_unload(seine));
    assert_true(workload_run(&workload));
    if (round == use)
        expected[use] = workload;
    expect_same(workload.result, expected[use].result, MAX_RESULT, "load %zu", round);
    workload_close(&workload);
    if (round % 2 != 0)
        assert_true(OSSL_PROVIDER_unload(seine));
    OSSL_LIB_CTX_free(context);
}

static void a_thousand_loads_leak_nothing(void **state)
{
    size_t round = 0;

    /* The first rounds fill libcrypto's process-wide tables. */
    for (; round < COUNT_OF(uses); round++)
        load_use_and_unload(round);
    const size_t blocks = heap_settled_blocks();
    for (; round < COUNT_OF(uses) + repetitions(LOADS); round++)
        load_use_and_unload(round);
    assert_true(heap.seine.peak_bytes > 0);
    assert_int_equal(heap.seine.live_bytes, 0);
    /* libcrypto's own tables vary by a block or so. A leak would grow with the loads. */
    assert_true(heap_settled_blocks() < blocks + 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_thousand_loads_leak_nothing)};
    return heap_install() ? cmocka_run_group_tests(tests, NULL, NULL) : EXIT_SKIP;
}
