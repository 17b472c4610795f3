/* Whatever Seine frees is all zeros, so it holds no key and nothing derived from one. */
#include "tests/robustness/heap.h"
#include "tests/robustness/workload.h"

enum {
    ALIGNMENT = 64
};

static size_t freed_blocks, bytes_left;

static void inspect(const uint8_t *block, size_t size)
{
    freed_blocks++;
    for (size_t i = 0; i < size; i++) {
        /* The byte before a context says how far into its block it starts. */
        const bool is_offset = i < ALIGNMENT && block[i] == i + 1;
        bytes_left += block[i] != 0 && !is_offset;
    }
}

static void start_inspecting(void)
{
    freed_blocks = bytes_left = 0;
    heap.before_free = inspect;
}

static void check_workload(struct workload *workload)
{
    workload->length = SECRET_BYTES;
    workload->with_forgery = true;
    start_inspecting();
    assert_true(workload_run(workload));
    assert_true(freed_blocks >= 2);
    if (bytes_left > 0)
        fail_msg("%s left %zu bytes in freed memory", workload->name, bytes_left);
}

/* Threads put their results in a part of the tree that nothing else writes. */
static void check_threaded_tree(void)
{
    static uint8_t message[1 << 20];
    uint8_t tag[64];

    start_inspecting();
    mac_of("SKEIN-512-MAC",
           PARAMS(OCTETS("key", fixed_bytes(), 64), NUMBER("tree-leaf", 1),
                  NUMBER("tree-fanout", 1), NUMBER("tree-height", 9), NUMBER("threads", 2)),
           message, sizeof message, tag, sizeof tag);
    assert_int_equal(freed_blocks, 2);
    assert_int_equal(bytes_left, 0);
}

static void check_level(void)
{
    for_each_workload(check_workload);
    check_threaded_tree();
    heap.before_free = NULL;
}

static void freed_memory_is_wiped(void **state)
{
    at_every_level(check_level);
}

/* A program may keep the context for long after it has wiped its own copy of the result. */
static void a_kdf_keeps_no_copy_of_its_result(void **state)
{
    const size_t before = heap.seine.live_bytes;
    EVP_KDF_CTX *context = new_kdf("SKEIN-512-KDF");
    const uint8_t *block = heap.newest;
    const size_t size = heap.seine.live_bytes - before;
    uint8_t key[20];

    assert_int_equal(
        EVP_KDF_derive(context, key, sizeof key, PARAMS(OCTETS("key", fixed_bytes(), 32))), 1);
    for (size_t at = 0; at + sizeof key <= size; at++)
        assert_memory_not_equal(block + at, key, sizeof key);
    EVP_KDF_CTX_free(context);
}

static void the_check_sees_a_block_that_is_not_wiped(void **state)
{
    start_inspecting();
    OPENSSL_free(CRYPTO_strdup("a key", "provider/control.c", 1));
    heap.before_free = NULL;
    assert_int_equal(bytes_left, 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_check_sees_a_block_that_is_not_wiped),
        cmocka_unit_test(freed_memory_is_wiped),
        cmocka_unit_test(a_kdf_keeps_no_copy_of_its_result),
    };
    return heap_install() ? cmocka_run_group_tests(tests, load_seine, unload_seine) : EXIT_SKIP;
}
