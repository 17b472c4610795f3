/* A tree update whose threads cannot start does their work itself. */
#include <errno.h>
#include <pthread.h>

#include "tests/support/evp.h"

static uint8_t message[8 << 20];
static size_t refusals;

/* The program exports this, so the module calls it in place of the C library's. */
// NOLINTNEXTLINE(readability-*): the C library's declaration is not ours to change
int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*start)(void *),
                   void *argument)
{
    refusals++;
    return EAGAIN;
}

static void hash_with(unsigned threads, uint8_t hash[64])
{
    digest_of("SKEIN-512-512-TREE", PARAMS(NUMBER("threads", threads)), message, sizeof message,
              hash, 64);
}

static void the_hash_is_the_same(void **state)
{
    uint8_t alone[64], refused[64];

    random_fill(message, sizeof message);
    hash_with(1, alone);
    assert_int_equal(refusals, 0);
    hash_with(4, refused);
    assert_true(refusals > 0);
    assert_memory_equal(refused, alone, sizeof alone);
    assert_int_equal(ERR_peek_error(), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_hash_is_the_same)};
    return cmocka_run_group_tests(tests, load_seine, unload_seine);
}
