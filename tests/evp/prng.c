/* The Skein PRNGs as DRBGs: seeding, reseeding, forks and threads. */
#include <openssl/rand.h>
#include <pthread.h>
#include <unistd.h>
#ifndef _WIN32
#include <sys/wait.h>
#endif

#include "tests/support/evp.h"

enum {
    DRAW = 16,
    THREADS = 4,
    DRAWS_EACH = 2000,
};

static const uint8_t seed[48] = {1};

static unsigned reseeds_of(EVP_RAND_CTX *prng)
{
    unsigned count = 0;
    assert_true(EVP_RAND_CTX_get_params(
        prng, PARAMS(OSSL_PARAM_construct_uint(OSSL_DRBG_PARAM_RESEED_COUNTER, &count))));
    return count;
}

static bool draw(EVP_RAND_CTX *prng, uint8_t out[DRAW])
{
    return EVP_RAND_generate(prng, out, DRAW, 256, 0, NULL, 0);
}

static void reseeds_by_count_time_and_parent(void **state)
{
    EVP_RAND_CTX *parent = new_rand("SKEIN-1024-PRNG", NULL),
                 *prng = new_rand("SKEIN-256-PRNG", parent);
    uint8_t out[DRAW];

    assert_true(EVP_RAND_instantiate(parent, 256, 0, NULL, 0, NULL));
    assert_true(EVP_RAND_instantiate(
        prng, 256, 0, NULL, 0, PARAMS(NUMBER("reseed_requests", 3), TEXT("cipher", "ignored"))));
    for (unsigned i = 0; i < 9; i++) {
        assert_true(draw(prng, out));
        assert_int_equal(reseeds_of(prng), 1 + i / 3);
    }
    assert_true(EVP_RAND_CTX_set_params(prng, PARAMS(NUMBER("reseed_requests", 0))) &&
                draw(prng, out));
    assert_int_equal(reseeds_of(prng), 3);
    assert_true(EVP_RAND_reseed(parent, 0, NULL, 0, NULL, 0) && draw(prng, out));
    assert_int_equal(reseeds_of(prng), 4);
    assert_true(EVP_RAND_generate(prng, out, DRAW, 0, 1, NULL, 0));
    assert_int_equal(reseeds_of(prng), 5);
    assert_true(EVP_RAND_CTX_set_params(prng, PARAMS(NUMBER("reseed_time_interval", 1))));
    sleep(2);
    assert_true(draw(prng, out));
    assert_int_equal(reseeds_of(prng), 6);

    assert_false(EVP_RAND_generate(prng, out, DRAW, 257, 0, NULL, 0));
    expect_error("bad parameter", "at most 256");
    assert_false(EVP_RAND_verify_zeroization(prng));
    assert_true(EVP_RAND_uninstantiate(prng) && EVP_RAND_verify_zeroization(prng));
    EVP_RAND_CTX_free(prng);
    EVP_RAND_CTX_free(parent);
}

static void personalization_and_additional_input_count(void **state)
{
    uint8_t outputs[4][DRAW];
    for (int i = 0; i < 4; i++) {
        EVP_RAND_CTX *source = new_seed_source(seed, sizeof seed),
                     *prng = new_rand("SKEIN-512-PRNG", source);
        assert_true(EVP_RAND_instantiate(prng, 0, 0, (const uint8_t *)"p", i == 2, NULL));
        assert_true(EVP_RAND_generate(prng, outputs[i], DRAW, 0, 0, (const uint8_t *)"a", i == 3));
        assert_int_equal(memcmp(outputs[i], outputs[0], DRAW) == 0, i < 2);
        EVP_RAND_CTX_free(prng);
        EVP_RAND_CTX_free(source);
    }
}

static void no_seed_means_no_output(void **state)
{
    for (const char *const *name = algorithm_names(OSSL_OP_RAND); *name; name++) {
        EVP_RAND_CTX *source = new_seed_source(seed, 8), *prng = new_rand(*name, source);
        uint8_t out[DRAW] = {0};

        assert_false(EVP_RAND_instantiate(prng, 0, 0, NULL, 0, NULL));
        expect_error("cannot get a seed", "");
        assert_false(draw(prng, out));
        expect_error("cannot get a seed", "");
        expect_same(out, (uint8_t[DRAW]){0}, DRAW, "%s", *name);
        assert_int_equal(EVP_RAND_get_state(prng), EVP_RAND_STATE_ERROR);

        assert_true(EVP_RAND_CTX_set_params(
            source, PARAMS(OCTETS(OSSL_RAND_PARAM_TEST_ENTROPY, seed, sizeof seed))));
        assert_true(draw(prng, out));
        EVP_RAND_CTX_free(prng);
        EVP_RAND_CTX_free(source);
    }
}

static void seeds_a_built_in_drbg(void **state)
{
    EVP_RAND_CTX *parent = new_rand("SKEIN-512-PRNG", NULL), *child = new_rand("HASH-DRBG", parent);
    uint8_t out[DRAW];

    assert_true(EVP_RAND_instantiate(parent, 0, 0, NULL, 0, NULL));
    assert_true(EVP_RAND_instantiate(child, 0, 0, NULL, 0, PARAMS(TEXT("digest", "SHA512"))));
    assert_true(draw(child, out));
    EVP_RAND_CTX_free(child);
    EVP_RAND_CTX_free(parent);
}

static int ascending(const void *a, const void *b)
{
    return memcmp(a, b, DRAW);
}

static void expect_all_distinct(uint8_t (*draws)[DRAW], size_t count)
{
    qsort(draws, count, DRAW, ascending);
    for (size_t i = 1; i < count; i++)
        assert_memory_not_equal(draws[i - 1], draws[i], DRAW);
}

static int use_as_default_generator(void **state)
{
    return load_seine(state) == 0 && RAND_set_DRBG_type(library, "SKEIN-512-PRNG", NULL, NULL, NULL)
               ? 0
               : -1;
}

#ifndef _WIN32
static void children_of_a_fork_differ(void **state)
{
    uint8_t draws[4][DRAW];
    int ends[2], status;

    assert_int_equal(RAND_bytes_ex(library, draws[0], DRAW, 0), 1);
    assert_true(EVP_RAND_is_a(EVP_RAND_CTX_get0_rand(RAND_get0_public(library)), "SKEIN-512-PRNG"));
    assert_int_equal(pipe(ends), 0);
    for (int i = 1; i <= 2; i++) {
        if (fork() == 0)
            _exit(RAND_bytes_ex(library, draws[i], DRAW, 0) != 1 ||
                  write(ends[1], draws[i], DRAW) != DRAW);
        assert_true(wait(&status) > 0 && status == 0);
        assert_int_equal(read(ends[0], draws[i], DRAW), DRAW);
    }
    assert_int_equal(RAND_bytes_ex(library, draws[3], DRAW, 0), 1);
    expect_all_distinct(draws, 4);
    close(ends[0]);
    close(ends[1]);
}
#endif

/* Returns its argument on success. */
static void *draw_many(void *argument)
{
    uint8_t(*draws)[DRAW] = argument;
    bool ok = true;
    for (size_t i = 0; i < DRAWS_EACH; i += 2)
        ok = ok && draw(RAND_get0_primary(library), draws[i]) &&
             RAND_priv_bytes_ex(library, draws[i + 1], DRAW, 0) == 1;
    OPENSSL_thread_stop_ex(library);
    return ok ? argument : NULL;
}

static void threads_share_the_primary(void **state)
{
    static uint8_t draws[THREADS * DRAWS_EACH][DRAW];
    pthread_t threads[THREADS];
    void *result;

    for (size_t i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, draw_many, draws[i * DRAWS_EACH]), 0);
    for (size_t i = 0; i < THREADS; i++)
        assert_true(pthread_join(threads[i], &result) == 0 && result);
    expect_all_distinct(draws, COUNT_OF(draws));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reseeds_by_count_time_and_parent),
        cmocka_unit_test(personalization_and_additional_input_count),
        cmocka_unit_test(no_seed_means_no_output),
        cmocka_unit_test(seeds_a_built_in_drbg),
#ifndef _WIN32
        cmocka_unit_test(children_of_a_fork_differ),
#endif
        cmocka_unit_test(threads_share_the_primary),
    };
    return cmocka_run_group_tests(tests, use_as_default_generator, unload_seine);
}
