/* Many threads at once. cmocka cannot fail on another thread, so each returns its verdict. */
#include <pthread.h>
#include <stdlib.h>

#include "tests/robustness/workload.h"

enum {
    THREADS = 8,
    MAX_WORKLOADS = 320,
    DRAWS = 500,
};

static struct workload expected[MAX_WORKLOADS];
static size_t workload_count;
static char success;

static void run_threads(void *(*function)(void *), void *argument)
{
    pthread_t threads[THREADS];
    size_t successes = 0;

    for (size_t i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, function, argument), 0);
    for (size_t i = 0; i < THREADS; i++) {
        void *verdict;
        assert_int_equal(pthread_join(threads[i], &verdict), 0);
        successes += verdict == &success;
    }
    assert_int_equal(successes, THREADS);
}

static void keep_result(struct workload *workload)
{
    workload->length = 1100;
    assert_true(workload_run(workload));
    assert_true(workload_count < MAX_WORKLOADS);
    expected[workload_count++] = *workload;
}

static int set_up(void **state)
{
    if (load_seine(state) != 0)
        return -1;
    for_each_workload(keep_result);
    return workload_count > 0 ? 0 : -1;
}

static void *repeat_every_workload(void *from)
{
    struct workload workload;
    bool ok = true;

    for (const struct workload *model = expected; ok && model < expected + workload_count;
         model++) {
        workload_open(&workload, from, model->operation, model->name);
        workload.length = model->length;
        workload.with_options = model->with_options;
        workload.with_forgery = true;
        ok = workload.method && workload_run(&workload) &&
             memcmp(workload.result, model->result, model->result_length) == 0;
        workload_close(&workload);
    }
    return ok ? &success : NULL;
}

static void threads_share_a_library_context(void **state)
{
    run_threads(repeat_every_workload, library);
}

static void *work_in_own_library_context(void *unused)
{
    OSSL_LIB_CTX *own = OSSL_LIB_CTX_new();
    OSSL_PROVIDER *builtin = OSSL_PROVIDER_load(own, "default");
    OSSL_PROVIDER *seine = OSSL_PROVIDER_load(own, "seine");
    void *verdict = builtin && seine ? repeat_every_workload(own) : NULL;

    (void)unused;
    OSSL_PROVIDER_unload(seine);
    OSSL_PROVIDER_unload(builtin);
    OSSL_LIB_CTX_free(own);
    return verdict;
}

static void each_thread_has_a_library_context(void **state)
{
    run_threads(work_in_own_library_context, NULL);
}

/* As with a keyed template: a context that is only read may be copied by all. */
static void *copy_and_finish(void *template)
{
    uint8_t tags[2][64];
    size_t written;
    bool ok = true;

    for (size_t i = 0; ok && i < DRAWS / 10; i++) {
        EVP_MAC_CTX *copy = EVP_MAC_CTX_dup(template);
        ok = copy && EVP_MAC_final(copy, tags[i > 0], &written, sizeof tags[0]) &&
             memcmp(tags[0], tags[i > 0], written) == 0;
        EVP_MAC_CTX_free(copy);
    }
    return ok ? &success : NULL;
}

static void threads_copy_one_context(void **state)
{
    EVP_MAC_CTX *template = new_mac("SKEIN-512-MAC");

    assert_true(EVP_MAC_init(template, fixed_bytes(), 64,
                             PARAMS(OCTETS("nonce", fixed_bytes(), 16), NUMBER("tree-leaf", 1),
                                    NUMBER("tree-fanout", 1), NUMBER("tree-height", 9))));
    assert_true(EVP_MAC_update(template, fixed_bytes(), 5000));
    run_threads(copy_and_finish, template);
    EVP_MAC_CTX_free(template);
}

static uint8_t draws[THREADS * DRAWS][16];
static _Atomic size_t draw_count;

/* Alternates between the shared generator and a child that reseeds from it on every request. */
static void *draw(void *shared)
{
    EVP_RAND_CTX *child = EVP_RAND_CTX_new(EVP_RAND_CTX_get0_rand(shared), shared);
    bool ok =
        child && EVP_RAND_instantiate(child, 0, 0, NULL, 0, PARAMS(NUMBER("reseed_requests", 1)));

    for (size_t i = 0; ok && i < DRAWS; i++)
        ok = EVP_RAND_generate(i % 2 ? child : shared, draws[draw_count++], sizeof draws[0], 0, 0,
                               NULL, 0);
    EVP_RAND_CTX_free(child);
    return ok ? &success : NULL;
}

static int compare_draws(const void *a, const void *b)
{
    return memcmp(a, b, sizeof draws[0]);
}

static void a_shared_generator_never_repeats(void **state)
{
    EVP_RAND_CTX *shared = new_rand("SKEIN-512-PRNG", NULL);

    assert_true(EVP_RAND_enable_locking(shared));
    assert_true(EVP_RAND_instantiate(shared, 0, 0, NULL, 0, NULL));
    run_threads(draw, shared);
    EVP_RAND_CTX_free(shared);
    qsort(draws, COUNT_OF(draws), sizeof draws[0], compare_draws);
    for (size_t i = 1; i < COUNT_OF(draws); i++)
        assert_memory_not_equal(draws[i - 1], draws[i], sizeof draws[0]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_share_a_library_context),
        cmocka_unit_test(each_thread_has_a_library_context),
        cmocka_unit_test(threads_copy_one_context),
        cmocka_unit_test(a_shared_generator_never_repeats),
    };
    return cmocka_run_group_tests(tests, set_up, unload_seine);
}
