/* How often Seine allocates, and how much. */
#include "tests/robustness/heap.h"
#include "tests/robustness/workload.h"

static const struct workload *watched;
static size_t attempts_so_far, updates_seen;

static bool is_tree(const struct workload *workload)
{
    return strstr(workload->name, "TREE") ||
           (workload->with_options && strstr(workload->name, "SKEIN"));
}

static void count_allocations(const char *call)
{
    const size_t made = heap.attempts - attempts_so_far;

    attempts_so_far = heap.attempts;
    /* A key reader's only update is refused, and OpenSSL allocates to hold the error. */
    updates_seen += strcmp(call, "refusal") == 0;
    if (!strstr(call, "update") && strcmp(call, "final") != 0)
        return;
    updates_seen++;
    if (made != (strcmp(call, "first update") == 0 && is_tree(watched)))
        fail_msg("%s made %zu allocations in %s", watched->name, made, call);
}

static void watch_updates(struct workload *workload)
{
    watched = workload;
    workload->length = SECRET_BYTES;
    workload->after_call = count_allocations;
    updates_seen = 0;
    assert_true(workload_run(workload));
    assert_true(updates_seen > 0 || workload->operation == OSSL_OP_KDF);
}

static void only_a_trees_first_update_allocates(void **state)
{
    for_each_workload(watch_updates);
}

static void start_measuring(void)
{
    heap.seine.peak_bytes = heap.seine.live_bytes;
}

/* Once all that was measured has been freed. */
static size_t measured_bytes(void)
{
    return heap.seine.peak_bytes - heap.seine.live_bytes;
}

static void twofish_needs_under_8_kib_a_key(void **state)
{
    for (const char *const *name = algorithm_names(OSSL_OP_CIPHER); *name; name++) {
        if (!strstr(*name, "TWOFISH"))
            continue;
        const size_t keys = strstr(*name, "XTS") || strstr(*name, "SIV") ? 2 : 1;
        start_measuring();
        EVP_CIPHER_CTX *context = new_cipher(*name, true);
        assert_true(EVP_CipherInit_ex2(context, NULL, fixed_bytes(), NULL, 1,
                                       PARAMS(OCTETS("family-key", fixed_bytes(), 32))));
        EVP_CIPHER_CTX_free(context);
        assert_in_range(measured_bytes(), 1, keys * 8192 - 1);
    }
}

static size_t tree_bytes(const char *name, unsigned leaf, unsigned fanout, unsigned height)
{
    start_measuring();
    EVP_MD_CTX *context =
        new_digest(name, PARAMS(NUMBER("tree-leaf", leaf), NUMBER("tree-fanout", fanout),
                                NUMBER("tree-height", height), NUMBER("threads", 64)));
    assert_true(EVP_DigestUpdate(context, "x", 1));
    EVP_MD_CTX_free(context);
    return measured_bytes();
}

static void measure_trees(void)
{
    static const char *const names[] = {"SKEIN-256-256", "SKEIN-512-512", "SKEIN-1024-512"};
    /* Buffers grow with the exponents up to a limit, and the greatest height has the most. */
    static const unsigned exponents[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 58, 255};

    for (size_t n = 0; n < COUNT_OF(names); n++)
        for (size_t l = 0; l < COUNT_OF(exponents); l++)
            for (size_t f = 0; f < COUNT_OF(exponents); f++)
                assert_in_range(tree_bytes(names[n], exponents[l], exponents[f], 255), 1, 1 << 20);
}

static void a_tree_needs_at_most_1_mib(void **state)
{
    at_every_level(measure_trees);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_trees_first_update_allocates),
        cmocka_unit_test(twofish_needs_under_8_kib_a_key),
        cmocka_unit_test(a_tree_needs_at_most_1_mib),
    };
    return heap_install() ? cmocka_run_group_tests(tests, load_seine, unload_seine) : EXIT_SKIP;
}
