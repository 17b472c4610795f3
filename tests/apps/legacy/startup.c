/* legacy-names however a process starts OpenSSL: among threads, or from within a load. */
#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/apps/legacy/support.h"

enum {
    THREADS = 8,
};

static pthread_barrier_t start_line;

static void *load_into_own_context(void *ok)
{
    OSSL_LIB_CTX *context = OSSL_LIB_CTX_new();
    pthread_barrier_wait(&start_line);
    const bool loaded = configure(context, PROVIDERS, ON) && names_work();
    OSSL_LIB_CTX_free(context);
    *(bool *)ok = loaded && names_work();
    return NULL;
}

static void *use_default_context(void *ok)
{
    pthread_barrier_wait(&start_line);
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(NULL, "TWOFISH-256-CBC", NULL);
    *(bool *)ok = is_twofish_256(cipher) && names_work() &&
                  (!HAS_NIDS || EVP_CIPHER_get_type(cipher) == OBJ_txt2nid(OID));
    EVP_CIPHER_free(cipher);
    return NULL;
}

static void *look_up_by_name(void *ok)
{
    pthread_barrier_wait(&start_line);
    *(bool *)ok = names_work();
    return NULL;
}

static bool all_threads_succeed(void *(*work)(void *))
{
    pthread_t threads[THREADS];
    bool results[THREADS] = {false}, ok = true;

    pthread_barrier_init(&start_line, NULL, THREADS);
    for (size_t i = 0; i < THREADS; i++)
        if (pthread_create(&threads[i], NULL, work, &results[i]) != 0)
            abort();
    for (size_t i = 0; i < THREADS; i++)
        ok = pthread_join(threads[i], NULL) == 0 && results[i] && ok;
    return ok;
}

/* Only a process's first load can race, so each round has a process of its own. */
static void race(void *(*work)(void *))
{
    for (size_t round = 0; round < repetitions(100); round++) {
        const pid_t child = fork();
        assert_true(child >= 0);
        if (child == 0) {
            (void)signal(SIGSEGV, SIG_DFL); /* cmocka's handler belongs to the parent */
            alarm(60);
            _exit(all_threads_succeed(work) ? 0 : 1);
        }
        int status = -1;
        assert_int_equal(waitpid(child, &status, 0), child);
        assert_int_equal(status, 0);
    }
}

static void threads_with_own_contexts(void **state)
{
    /* 3.0.2's CONF_modules_load() has no lock for its own list. 3.0.13's has. */
    if (OpenSSL_version_num() < 0x300000d0)
        exit(EXIT_SKIP);
    race(load_into_own_context);
}

static void threads_with_default_context(void **state)
{
    use_as_default_configuration("conf/seine-legacy.cnf");
    race(use_default_context);
}

/* Whether a look-up by name that fails goes on to fetch the name, and tries again. */
static bool look_up_fetches(void)
{
    const unsigned long version = OpenSSL_version_num();
    return version >= 0x30400000 || (version >= 0x30000100 && version < 0x30100000);
}

static void threads_that_start_with_a_look_up(void **state)
{
    if (!look_up_fetches())
        exit(EXIT_SKIP);
    use_as_default_configuration("conf/seine-legacy.cnf");
    race(look_up_by_name);
}

static void *stay_until_released(void *argument)
{
    pthread_barrier_wait(&start_line);
    return argument;
}

static void names_wait_for_a_fetch_among_threads(void **state)
{
    pthread_t thread;
    pthread_barrier_init(&start_line, NULL, 2);
    assert_int_equal(pthread_create(&thread, NULL, stay_until_released, NULL), 0);
    const size_t size = table_size();
    use_as_default_configuration("conf/seine-legacy.cnf");
    assert_true(OPENSSL_init_crypto(OPENSSL_INIT_LOAD_CONFIG, NULL));
    assert_int_equal(table_size(), size);

    EVP_MD_free(EVP_MD_fetch(NULL, "SHA256", NULL));
    assert_true(table_size() > size + 100 && names_work());
    pthread_barrier_wait(&start_line);
    assert_int_equal(pthread_join(thread, NULL), 0);
}

static void report_counts_deferred_names(void **state)
{
    const size_t size = table_size();
    assert_true(configure(NULL, PROVIDERS, ON));
    assert_int_equal(table_size(), size);
    OSSL_PROVIDER *seine = OSSL_PROVIDER_load(NULL, "seine");
    (void)build_info(seine);
    assert_true(table_size() > size + 100);
    expect_all_entered(NULL, table_size() - size);
    OSSL_PROVIDER_unload(seine);
}

/* Entering the names loads the default configuration, which loads Seine from within Seine. */
static void nested_load(void **state)
{
    use_as_default_configuration("conf/seine-legacy.cnf");
    OSSL_LIB_CTX_free(new_context(PROVIDERS, ON));
    assert_true(names_work());
    assert_true(OSSL_PROVIDER_available(NULL, "seine"));
}

static void explicit_load(void **state)
{
    use_as_default_configuration("conf/seine-legacy.cnf");
    assert_true(CONF_modules_load_file(NULL, NULL, 0) > 0);
    assert_true(names_work());
    assert_true(OSSL_PROVIDER_available(NULL, "seine"));
}

static void explicit_load_of_another_file(void **state)
{
    assert_true(configure(NULL, PROVIDERS, ON));
    if (!look_up_fetches())
        EVP_MD_free(EVP_MD_fetch(NULL, "SHA256", NULL));
    assert_true(names_work());
}

static void explicit_load_keeps_system_policy(void **state)
{
    use_as_default_configuration("tests/apps/data/fips.cnf");
    assert_true(configure(NULL, PROVIDERS, ON));
    EVP_MD_free(EVP_MD_fetch(NULL, "SHA256", NULL));
    assert_null(EVP_get_cipherbyname("twofish256"));
    assert_true(EVP_default_properties_is_fips_enabled(NULL));
    assert_true(OSSL_PROVIDER_available(NULL, "base"));
}

static void listing_before_any_fetch(void **state)
{
    const size_t size = table_size();
    use_as_default_configuration("conf/seine-legacy.cnf");
    assert_true(OPENSSL_init_crypto(OPENSSL_INIT_LOAD_CONFIG, NULL));
    assert_true(table_size() > size + 100);
}

const struct CMUnitTest startup_cases[] = {
    cmocka_unit_test(threads_with_own_contexts),
    cmocka_unit_test(threads_with_default_context),
    cmocka_unit_test(threads_that_start_with_a_look_up),
    cmocka_unit_test(names_wait_for_a_fetch_among_threads),
    cmocka_unit_test(report_counts_deferred_names),
    cmocka_unit_test(nested_load),
    cmocka_unit_test(explicit_load),
    cmocka_unit_test(explicit_load_of_another_file),
    cmocka_unit_test(explicit_load_keeps_system_policy),
    cmocka_unit_test(listing_before_any_fetch),
    {0},
};
