/* The settings belong to the library context that loaded Seine, and a bad one fails loudly. */
#include <stdlib.h>
#include <unistd.h>

#include "tests/support/evp.h"

static OSSL_LIB_CTX *load_with(const char *settings)
{
    char path[] = "settings-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    OSSL_LIB_CTX *context = OSSL_LIB_CTX_new();

    assert_non_null(file);
    (void)fprintf(file,
                  "openssl_conf = init\n[init]\nproviders = list\n[list]\nseine = "
                  "seine\n[seine]\nactivate = 1\n%s\n",
                  settings);
    assert_int_equal(fclose(file), 0);
    assert_true(OSSL_LIB_CTX_load_config(context, path));
    unlink(path);
    return context;
}

static const OSSL_PROVIDER *seine_in(OSSL_LIB_CTX *context)
{
    EVP_MD *digest = EVP_MD_fetch(context, "SKEIN512", NULL);
    assert_non_null(digest);
    const OSSL_PROVIDER *provider = EVP_MD_get0_provider(digest);
    EVP_MD_free(digest);
    return provider;
}

static const char *build_info(OSSL_LIB_CTX *context)
{
    char *text = NULL;
    assert_true(OSSL_PROVIDER_get_params(
        seine_in(context),
        PARAMS(OSSL_PARAM_construct_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, &text, 0))));
    return text;
}

static void instances_keep_their_own_settings(void **state)
{
    OSSL_LIB_CTX *strict = load_with("cpu = Portable\nconstant-time = TRUE"),
                 *lax = load_with("cpu = portable\nconstant-time = Off");

    assert_non_null(strstr(build_info(strict),
                           "Twofish bit-sliced+portable, TWINE portable, Threefish portable, Skein "
                           "portable, GHASH portable; constant-time"));
    assert_non_null(strstr(build_info(lax), "Twofish tables, TWINE portable"));
    assert_true(OSSL_PROVIDER_self_test(seine_in(strict)) &&
                OSSL_PROVIDER_self_test(seine_in(lax)));
    OSSL_LIB_CTX_free(strict);
    OSSL_LIB_CTX_free(lax);
}

static void the_lower_cpu_level_wins(void **state)
{
    static const char *const cases[][2] = {{"cpu = portable", "avx512"},
                                           {"cpu = avx512", "portable"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        set_variable("SEINE_CPU", cases[i][1]);
        OSSL_LIB_CTX *context = load_with(cases[i][0]);
        assert_non_null(strstr(build_info(context), "TWINE portable"));
        OSSL_LIB_CTX_free(context);
    }
    set_variable("SEINE_CPU", "");
}

static void the_tables_need_a_no_and_any_yes_wins(void **state)
{
    static const char constant_time[] = "; constant-time", tables[] = "; tables";
    static const char *const cases[][3] = {
        {"", "", constant_time},
        {"", "yes", constant_time},
        {"", "no", tables},
        {"constant-time = yes", "", constant_time},
        {"constant-time = yes", "yes", constant_time},
        {"constant-time = yes", "no", constant_time},
        {"constant-time = no", "", tables},
        {"constant-time = no", "yes", constant_time},
        {"constant-time = no", "no", tables},
    };
    set_variable("SEINE_CPU", "portable");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        set_variable("SEINE_CONSTANT_TIME", cases[i][1]);
        OSSL_LIB_CTX *context = load_with(cases[i][0]);
        assert_non_null(strstr(build_info(context), cases[i][2]));
        assert_int_equal(strstr(build_info(context), "Twofish tables") != NULL,
                         cases[i][2] == tables);
        OSSL_LIB_CTX_free(context);
    }
    set_variable("SEINE_CPU", "");
    set_variable("SEINE_CONSTANT_TIME", "");
}

static void expect_every_context_to_fail(OSSL_LIB_CTX *context, const char *text)
{
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(context, "TWOFISH256", NULL);
    EVP_CIPHER_CTX *cipher_context = EVP_CIPHER_CTX_new();
    EVP_MAC *mac = EVP_MAC_fetch(context, "SKEIN-512-MAC", NULL);
    EVP_KDF *kdf = EVP_KDF_fetch(context, "SKEIN-512-KDF", NULL);
    EVP_RAND *rand = EVP_RAND_fetch(context, "SKEIN-512-PRNG", NULL);
    uint8_t out[64];

    assert_true(cipher && mac && kdf && rand);
    assert_false(EVP_EncryptInit_ex2(cipher_context, cipher, NULL, NULL, NULL));
    expect_error("bad setting", text);
    assert_false(EVP_Q_digest(context, "SKEIN512", NULL, "", 0, out, NULL));
    expect_error("bad setting", text);
    assert_null(EVP_MAC_CTX_new(mac));
    expect_error("bad setting", text);
    assert_null(EVP_KDF_CTX_new(kdf));
    expect_error("bad setting", text);
    assert_null(EVP_RAND_CTX_new(rand, NULL));
    expect_error("bad setting", text);
    assert_non_null(strstr(build_info(context), text));

    EVP_CIPHER_CTX_free(cipher_context);
    EVP_CIPHER_free(cipher);
    EVP_MAC_free(mac);
    EVP_KDF_free(kdf);
    EVP_RAND_free(rand);
    OSSL_LIB_CTX_free(context);
}

static void a_bad_value_fails_every_context(void **state)
{
    expect_every_context_to_fail(load_with("cpu = avx3"), "cpu is \"avx3\"; use portable");
    expect_every_context_to_fail(load_with("constant-time = maybe"), "constant-time is \"maybe\"");
    expect_every_context_to_fail(load_with("legacy-names ="), "legacy-names is \"\"");
    set_variable("SEINE_CPU", "fast");
    expect_every_context_to_fail(load_with(""), "SEINE_CPU is \"fast\"");
    set_variable("SEINE_CPU", "");
    set_variable("SEINE_CONSTANT_TIME", "tables");
    expect_every_context_to_fail(load_with("constant-time = yes"), "SEINE_CONSTANT_TIME is");
    set_variable("SEINE_CONSTANT_TIME", "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(instances_keep_their_own_settings),
        cmocka_unit_test(the_lower_cpu_level_wins),
        cmocka_unit_test(the_tables_need_a_no_and_any_yes_wins),
        cmocka_unit_test(a_bad_value_fails_every_context),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
