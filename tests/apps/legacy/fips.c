/* A look-up by name ignores property queries, so under FIPS the names must be absent. */
#include "tests/apps/legacy/support.h"

#define REPORT "none entered because FIPS is demanded"

static void fips_first(void **state)
{
    expect_no_trace(FIPS PROVIDERS, ON, REPORT);
}

static void fips_in_default_context(void **state)
{
    assert_true(EVP_default_properties_enable_fips(NULL, 1));
    expect_no_trace(PROVIDERS, ON, REPORT);
}

static void fips_after_providers(void **state)
{
    const size_t size = table_size();
    OSSL_LIB_CTX *context = new_context(PROVIDERS FIPS, ON);
    assert_int_equal(table_size(), size);
    assert_null(EVP_get_cipherbyname("twofish-256-cbc"));
    expect_report(context, REPORT);
    OSSL_LIB_CTX_free(context);
}

static void fips_at_run_time(void **state)
{
    /* The names come from another context, which does not excuse them from the process's rule. */
    OSSL_LIB_CTX *context = new_context(PROVIDERS, ON);
    assert_true(configure(NULL, PROVIDERS, ON));
    const EVP_CIPHER *held = EVP_get_cipherbyname("twofish256");

    assert_true(EVP_set_default_properties(NULL, "?fips=yes"));
    assert_true(names_work());
    assert_true(EVP_set_default_properties(NULL, "?provider=default, FIPS"));
    assert_null(EVP_get_cipherbyname("twofish256"));
    assert_null(EVP_get_digestbyname("skein512"));
    assert_non_null(EVP_get_cipherbyname("aes-128-cbc"));
    assert_true(is_twofish_256(held));
    expect_report(context, REPORT);
    expect_report(NULL, REPORT);
    OSSL_LIB_CTX_free(context);
}

static void fips_provider_demanded(void **state)
{
    OSSL_LIB_CTX *context = new_context(PROVIDERS, ON);
    assert_true(EVP_set_default_properties(context, "provider!=fips,fips=no"));
    assert_true(names_work());
    assert_true(EVP_set_default_properties(context, "provider=fips"));
    assert_null(EVP_get_cipherbyname("twofish256"));
    expect_report(context, REPORT);
    OSSL_LIB_CTX_free(context);
}

const struct CMUnitTest fips_cases[] = {
    cmocka_unit_test(fips_first),
    cmocka_unit_test(fips_in_default_context),
    cmocka_unit_test(fips_after_providers),
    cmocka_unit_test(fips_at_run_time),
    cmocka_unit_test(fips_provider_demanded),
    {0},
};
