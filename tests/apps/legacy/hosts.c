/* legacy-names on releases of OpenSSL that do not exist yet, and in Seine's other builds. */
#define _GNU_SOURCE /* for RTLD_NEXT */
#include <dlfcn.h>
#include <seine.h>

#include "tests/apps/legacy/support.h"

static int pretended_minor = -1;

/* The module calls this in place of libcrypto's. */
unsigned int OPENSSL_version_minor(void)
{
    unsigned int (*real)(void) = (unsigned int (*)(void))dlsym(RTLD_NEXT, "OPENSSL_version_minor");
    return pretended_minor < 0 ? real() : (unsigned int)pretended_minor;
}

/* The spare references are the only value so large and so round among a method's first fields. */
static bool has_spare_references(const void *method)
{
    const int *words = method;
    for (size_t i = 0; i < 20 * sizeof(void *) / sizeof(int); i++)
        if (words[i] >> 4 == 1 << 26)
            return true;
    return false;
}

static void count_is_written_only_where_needed(void **state)
{
    OSSL_LIB_CTX *context = new_context(PROVIDERS, ON);
    const bool is_counted = OpenSSL_version_num() < 0x40100000;
    assert_true(names_work());
    assert_int_equal(has_spare_references(EVP_get_cipherbyname("twofish256")), is_counted);
    assert_int_equal(has_spare_references(EVP_get_digestbyname("skein512")), is_counted);
    OSSL_LIB_CTX_free(context);
}

/* After 3.6 there is no safe way to go on. After 4.0 the public API is enough. */
static void unknown_release(void **state)
{
    pretended_minor = 7;
    if (OPENSSL_VERSION_MAJOR == 3) {
        expect_no_trace(PROVIDERS, ON,
                        "none entered because this version of OpenSSL is unknown to Seine");
    } else {
        OSSL_LIB_CTX_free(new_context(PROVIDERS, ON));
        assert_true(names_work());
        assert_false(has_spare_references(EVP_get_cipherbyname("twofish256")));
    }
}

static void linked_into_the_program(void **state)
{
    const size_t size = table_size();
    OSSL_LIB_CTX *context = OSSL_LIB_CTX_new();
    assert_true(OSSL_PROVIDER_add_builtin(context, "seine", seine_provider_init));
    assert_true(configure(context, PROVIDERS, ON));
    assert_null(dlerror());
    assert_false(module_is_loaded());
    expect_all_entered(context, table_size() - size);
    OSSL_LIB_CTX_free(context);
    assert_true(names_work());

    /* The module is another copy of Seine, which finds the names taken. */
    context = new_context(PROVIDERS, ON);
    expect_report(context, "none entered because another algorithm has the name");
    OSSL_LIB_CTX_free(context);
    assert_true(names_work());
}

static void left_out_of_the_build(void **state)
{
    expect_no_trace(PROVIDERS, "", NULL);
    expect_no_trace(PROVIDERS, ON, "none entered because this build leaves the feature out");
}

const struct CMUnitTest host_cases[] = {
    cmocka_unit_test(count_is_written_only_where_needed),
    cmocka_unit_test(unknown_release),
    cmocka_unit_test(linked_into_the_program),
    cmocka_unit_test(left_out_of_the_build),
    {0},
};
