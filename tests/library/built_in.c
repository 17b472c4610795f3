/* A program that links libseine.a gets constant time, unless its environment asks for tables. */
#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/provider.h>
#include <seine.h>

#include "tests/support/test.h"

static void expect_timing(const char *variable, const char *expected)
{
    OSSL_LIB_CTX *library = OSSL_LIB_CTX_new();
    const char *info = "";
    OSSL_PARAM params[] = {OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, &info, 0),
                           OSSL_PARAM_END};

    set_variable("SEINE_CONSTANT_TIME", variable);
    assert_true(OSSL_PROVIDER_add_builtin(library, "seine", seine_provider_init));
    OSSL_PROVIDER *seine = OSSL_PROVIDER_load(library, "seine");
    assert_true(seine && OSSL_PROVIDER_get_params(seine, params));
    assert_string_equal(strrchr(info, ';'), expected);
    OSSL_PROVIDER_unload(seine);
    OSSL_LIB_CTX_free(library);
}

static void tables_must_be_asked_for(void **state)
{
    expect_timing("", "; constant-time");
    expect_timing("no", "; tables");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(tables_must_be_asked_for)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
