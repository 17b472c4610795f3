/* A tree update whose threads cannot start does their work itself. */
#define _GNU_SOURCE
#include <pthread.h>
#include <time.h>

#include "tests/support/evp.h"

static uint8_t message[8 << 20];

static double seconds(clockid_t clock)
{
    struct timespec now;
    assert_int_equal(clock_gettime(clock, &now), 0);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* Returns the share of the work that this thread did. */
static double hash_with(unsigned threads, uint8_t hash[64])
{
    const double all = seconds(CLOCK_PROCESS_CPUTIME_ID), own = seconds(CLOCK_THREAD_CPUTIME_ID);
    digest_of("SKEIN-512-512-TREE", PARAMS(NUMBER("threads", threads)), message, sizeof message,
              hash, 64);
    return (seconds(CLOCK_THREAD_CPUTIME_ID) - own) / (seconds(CLOCK_PROCESS_CPUTIME_ID) - all);
}

static void *do_nothing(void *argument)
{
    return argument;
}

/* No thread can get a stack of nearly the whole address space. */
static void forbid_threads(void)
{
    pthread_attr_t attributes;
    pthread_t thread;

    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_int_equal(pthread_attr_setstacksize(&attributes, SIZE_MAX / 16 * 15 & ~(size_t)0xffff),
                     0);
    assert_int_equal(pthread_setattr_default_np(&attributes), 0);
    assert_int_equal(pthread_attr_destroy(&attributes), 0);
    assert_int_not_equal(pthread_create(&thread, NULL, do_nothing, NULL), 0);
}

static void the_hash_is_the_same(void **state)
{
    uint8_t alone[64], helped[64], refused[64];
    pthread_attr_t usual;

    random_fill(message, sizeof message);
    hash_with(1, alone);
    /* The control: this update does start threads when it can. */
    assert_true(hash_with(4, helped) < 0.9);
    assert_int_equal(pthread_getattr_default_np(&usual), 0);
    forbid_threads();
    hash_with(4, refused);
    assert_int_equal(pthread_setattr_default_np(&usual), 0);
    assert_int_equal(pthread_attr_destroy(&usual), 0);

    assert_memory_equal(helped, alone, sizeof alone);
    assert_memory_equal(refused, alone, sizeof alone);
    assert_int_equal(ERR_peek_error(), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_hash_is_the_same)};
    return cmocka_run_group_tests(tests, load_seine, unload_seine);
}
