/* The legacy-names setting. It changes the whole process, so each run takes one case by name. */
#define OPENSSL_SUPPRESS_DEPRECATED
#include <dlfcn.h>
#include <openssl/conf.h>
#include <openssl/objects.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/evp.h"

#define OID "1.3.6.1.4.1.25258.3.3"
#define ON "legacy-names = yes\n"
#define PROVIDERS "providers = providers\n"
#define FIPS "alg_section = fips\n"

enum {
    HAS_NIDS = OPENSSL_VERSION_MAJOR == 3,
    THREADS = 8,
};

/* `modules` are the lines of the top section, in order, and `settings` those of Seine's. */
static bool configure(OSSL_LIB_CTX *context, const char *modules, const char *settings)
{
    char text[512];
    (void)snprintf(text, sizeof text,
                   "openssl_conf = top\n[top]\n%s[fips]\ndefault_properties = fips=yes\n"
                   "[providers]\ndefault = base\nseine = seine\n[base]\nactivate = 1\n"
                   "[seine]\nactivate = 1\n%s",
                   modules, settings);
    BIO *source = BIO_new_mem_buf(text, -1);
    CONF *conf = NCONF_new_ex(context, NULL);
    const bool ok = NCONF_load_bio(conf, source, NULL) > 0 &&
                    CONF_modules_load(conf, NULL, 0) > 0 &&
                    OSSL_PROVIDER_available(context, "seine");
    NCONF_free(conf);
    BIO_free(source);
    return ok;
}

static OSSL_LIB_CTX *new_context(const char *modules, const char *settings)
{
    OSSL_LIB_CTX *context = OSSL_LIB_CTX_new();
    assert_true(configure(context, modules, settings));
    return context;
}

static void use_as_default_configuration(const char *file)
{
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s", getenv("SEINE_SOURCE"), file);
    assert_int_equal(setenv("OPENSSL_CONF", path, 1), 0);
}

/* The Twofish paper's answer for a zero key and a zero block. */
static bool is_twofish_256(const EVP_CIPHER *cipher)
{
    static const uint8_t zeros[32];
    uint8_t out[32];
    int length = 0;
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
    const bool ok = cipher && EVP_EncryptInit_ex(context, cipher, NULL, zeros, zeros) &&
                    EVP_EncryptUpdate(context, out, &length, zeros, 16) && length == 16 &&
                    memcmp(out, "\x57\xff\x73\x9d\x4d\xc9\x2c\x1b", 8) == 0;
    EVP_CIPHER_CTX_free(context);
    return ok;
}

/* The Skein paper's answer for the byte FF. */
static bool is_skein_512(const EVP_MD *digest)
{
    uint8_t out[64];
    return digest && EVP_Digest("\xff", 1, out, NULL, digest, NULL) &&
           memcmp(out, "\x71\xb7\xbc\xe6\xfe\x64\x52\x22", 8) == 0;
}

static bool names_work(void)
{
    return is_twofish_256(EVP_get_cipherbyname("twofish-256-cbc")) &&
           is_skein_512(EVP_get_digestbyname("SKEIN512"));
}

static void count_name(const OBJ_NAME *name, void *count)
{
    (void)name;
    ++*(size_t *)count;
}

static size_t table_size(void)
{
    size_t count = 0;
    assert_true(
        OPENSSL_init_crypto(OPENSSL_INIT_ADD_ALL_CIPHERS | OPENSSL_INIT_ADD_ALL_DIGESTS, NULL));
    OBJ_NAME_do_all(OBJ_NAME_TYPE_CIPHER_METH, count_name, &count);
    OBJ_NAME_do_all(OBJ_NAME_TYPE_MD_METH, count_name, &count);
    return count;
}

static bool module_is_loaded(void)
{
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/seine.so", getenv("OPENSSL_MODULES"));
    void *module = dlopen(path, RTLD_NOW | RTLD_NOLOAD);
    return module && dlclose(module) == 0;
}

static void expect_no_trace(const char *modules, const char *settings)
{
    const size_t size = table_size();
    const int nid = OBJ_new_nid(1);
    OSSL_LIB_CTX *context = new_context(modules, settings);
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(context, "TWOFISH-256-CBC", "-fips");

    assert_true(is_twofish_256(cipher));
    assert_int_equal(table_size(), size);
    assert_int_equal(OBJ_new_nid(1), nid + 1);
    assert_true(module_is_loaded());
    EVP_CIPHER_free(cipher);
    OSSL_LIB_CTX_free(context);
    assert_false(module_is_loaded());
}

static void off_by_default(void **state)
{
    (void)state;
    expect_no_trace(PROVIDERS, "");
    expect_no_trace(PROVIDERS, "legacy-names = no\n");
}

/* Checks one name, and returns the NID that both kinds of look-up agree on. */
static int expect_entry(OSSL_LIB_CTX *context, int operation, const char *name)
{
    int nid;
    if (operation == OSSL_OP_CIPHER) {
        EVP_CIPHER *fetched = EVP_CIPHER_fetch(context, name, NULL);
        const EVP_CIPHER *found = EVP_get_cipherbyname(name);
        assert_true(fetched && found);
        assert_string_equal(EVP_CIPHER_get0_name(found), EVP_CIPHER_get0_name(fetched));
        nid = EVP_CIPHER_get_nid(found);
        assert_int_equal(EVP_CIPHER_get_nid(fetched), nid);
        assert_true(!HAS_NIDS || EVP_get_cipherbynid(nid) == found);
        EVP_CIPHER_free(fetched);
    } else {
        EVP_MD *fetched = EVP_MD_fetch(context, name, NULL);
        const EVP_MD *found = EVP_get_digestbyname(name);
        assert_true(fetched && found);
        assert_string_equal(EVP_MD_get0_name(found), EVP_MD_get0_name(fetched));
        nid = EVP_MD_get_type(found);
        assert_int_equal(EVP_MD_get_type(fetched), nid);
        assert_true(!HAS_NIDS || EVP_get_digestbynid(nid) == found);
        EVP_MD_free(fetched);
    }
    return nid;
}

/* Returns how many names the operation has, not counting OIDs. */
static size_t expect_entries(OSSL_LIB_CTX *context, int operation)
{
    OSSL_PROVIDER *seine = OSSL_PROVIDER_load(context, "seine");
    int no_store;
    size_t count = 0;
    for (const OSSL_ALGORITHM *algorithm =
             OSSL_PROVIDER_query_operation(seine, operation, &no_store);
         algorithm->algorithm_names; algorithm++) {
        char names[256], *rest = NULL;
        (void)snprintf(names, sizeof names, "%s", algorithm->algorithm_names);
        for (char *name = strtok_r(names, ":", &rest); name; name = strtok_r(NULL, ":", &rest)) {
            if (strcmp(name, OID) == 0)
                continue;
            const int nid = expect_entry(context, operation, name);
            if (HAS_NIDS)
                assert_string_equal(OBJ_nid2sn(nid), names);
            count++;
        }
    }
    OSSL_PROVIDER_unload(seine);
    return count;
}

static void every_name(void **state)
{
    (void)state;
    const size_t size = table_size();
    ERR_raise(ERR_LIB_USER, 1);
    OSSL_LIB_CTX *context = new_context(PROVIDERS, ON);
    assert_int_equal(ERR_GET_LIB(ERR_get_error()), ERR_LIB_USER);
    assert_int_equal(ERR_peek_error(), 0);

    const size_t names =
        expect_entries(context, OSSL_OP_CIPHER) + expect_entries(context, OSSL_OP_DIGEST);
    assert_true(names > 100);
    assert_int_equal(table_size(), size + names); /* so no stand-in is left */
    assert_true(is_twofish_256(EVP_get_cipherbynid(OBJ_txt2nid(OID))));
    assert_int_equal(EVP_CIPHER_get_type(EVP_get_cipherbyname("twofish-128-cbc")), NID_undef);
    OSSL_LIB_CTX_free(context);
}

static void errors_have_reasons(void **state)
{
    (void)state;
    OSSL_LIB_CTX_free(new_context(PROVIDERS, ON "cpu = abacus\n"));
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
    assert_false(EVP_EncryptInit_ex(context, EVP_get_cipherbyname("twofish256"), NULL, NULL, NULL));
    const char *text = NULL;
    assert_non_null(ERR_reason_error_string(ERR_peek_error_data(&text, NULL)));
    assert_non_null(strstr(text, "abacus"));
    EVP_CIPHER_CTX_free(context);
}

static void unloading(void **state)
{
    (void)state;
    OSSL_LIB_CTX *context = new_context(PROVIDERS, ON);
    const EVP_CIPHER *cipher = EVP_get_cipherbyname("TWOFISH256");
    const size_t size = table_size();
    OSSL_LIB_CTX_free(context);

    for (int i = 0; i < 3; i++) {
        assert_true(module_is_loaded());
        assert_true(is_twofish_256(cipher) && names_work());
        OSSL_LIB_CTX_free(new_context(PROVIDERS, ON));
        assert_ptr_equal(EVP_get_cipherbyname("TWOFISH256"), cipher);
        assert_int_equal(table_size(), size);
    }
}

static void freeing(void **state)
{
    (void)state;
    OSSL_LIB_CTX_free(new_context(PROVIDERS, ON));
    for (size_t i = 0; i < repetitions(200000); i++) {
        EVP_CIPHER_free((EVP_CIPHER *)EVP_get_cipherbyname("twofish-256-cbc"));
        EVP_MD_free((EVP_MD *)EVP_get_digestbyname("skein512"));
    }
    assert_true(names_work());
}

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
    (void)state;
    race(load_into_own_context);
}

static void threads_with_default_context(void **state)
{
    (void)state;
    use_as_default_configuration("conf/seine-legacy.cnf");
    race(use_default_context);
}

static void *do_nothing(void *argument)
{
    return argument;
}

static void no_stand_in_among_threads(void **state)
{
    (void)state;
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, do_nothing, NULL), 0);
    const size_t size = table_size();
    OSSL_LIB_CTX *context = new_context(PROVIDERS, ON);
    assert_int_equal(pthread_join(thread, NULL), 0);

    const EVP_CIPHER *left_over = EVP_get_cipherbyname("SEINE-TWOFISH-256-CBC");
    assert_true(names_work() && (!left_over || is_twofish_256(left_over)));
    assert_true(EVP_default_properties_enable_fips(context, 1));
    assert_int_equal(table_size(), size);
    OSSL_LIB_CTX_free(context);
}

/* Entering the names loads the default configuration, which loads Seine from within Seine. */
static void nested_load(void **state)
{
    (void)state;
    use_as_default_configuration("conf/seine-legacy.cnf");
    OSSL_LIB_CTX_free(new_context(PROVIDERS, ON));
    assert_true(names_work());
    assert_true(OSSL_PROVIDER_available(NULL, "seine"));
}

static void explicit_load(void **state)
{
    (void)state;
    use_as_default_configuration("conf/seine-legacy.cnf");
    assert_true(CONF_modules_load_file(NULL, NULL, 0) > 0);
    assert_true(names_work());
    assert_true(OSSL_PROVIDER_available(NULL, "seine"));
}

static void explicit_load_of_another_file(void **state)
{
    (void)state;
    assert_true(configure(NULL, PROVIDERS, ON));
    assert_true(names_work());
}

static void explicit_load_keeps_system_policy(void **state)
{
    (void)state;
    use_as_default_configuration("tests/apps/data/fips.cnf");
    assert_true(configure(NULL, PROVIDERS, ON));
    assert_null(EVP_get_cipherbyname("twofish256"));
    assert_true(EVP_default_properties_is_fips_enabled(NULL));
    assert_true(OSSL_PROVIDER_available(NULL, "base"));
}

static void listing_before_any_fetch(void **state)
{
    (void)state;
    const size_t size = table_size();
    use_as_default_configuration("conf/seine-legacy.cnf");
    assert_true(OPENSSL_init_crypto(OPENSSL_INIT_LOAD_CONFIG, NULL));
    assert_true(table_size() > size + 100);
}

static void existing_name(void **state)
{
    (void)state;
    const EVP_CIPHER *other = EVP_aes_128_cbc();
    assert_true(table_size() > 0);
    assert_true(OBJ_NAME_add("Twofish128", OBJ_NAME_TYPE_CIPHER_METH, (const char *)other));
    assert_true(OBJ_NAME_add("skein-256-256", OBJ_NAME_TYPE_MD_METH, (const char *)EVP_sha256()));

    OSSL_LIB_CTX *context = new_context(PROVIDERS, ON);
    assert_true(names_work());
    assert_ptr_equal(EVP_get_cipherbyname("TWOFISH128"), other);
    assert_ptr_equal(EVP_get_digestbyname("SKEIN-256-256"), EVP_sha256());
    assert_null(OBJ_NAME_get("TWOFISH-128-CBC", OBJ_NAME_TYPE_CIPHER_METH));
    EVP_CIPHER *fetched = EVP_CIPHER_fetch(context, "TWOFISH-128-CBC", NULL);
    assert_non_null(fetched);
    EVP_CIPHER_free(fetched);

    assert_true(EVP_default_properties_enable_fips(context, 1));
    assert_ptr_equal(EVP_get_cipherbyname("TWOFISH128"), other);
    OSSL_LIB_CTX_free(context);
}

static void existing_object(void **state)
{
    (void)state;
    const int by_oid = OBJ_create(OID, "botanTwofish", "Botan's Twofish");
    const int by_name = OBJ_create("2.999.1", "SKEIN-512-512", "An example OID for Skein");
    assert_true(by_oid != NID_undef && by_name != NID_undef);

    OSSL_LIB_CTX *context = new_context(PROVIDERS, ON);
    assert_true(names_work());
    assert_int_equal(OBJ_txt2nid(OID), by_oid);
    assert_true(is_twofish_256(EVP_get_cipherbynid(by_oid)));
    assert_true(is_skein_512(EVP_get_digestbynid(by_name)));
    if (HAS_NIDS) {
        assert_int_equal(expect_entry(context, OSSL_OP_CIPHER, "TWOFISH-256-CBC"), by_oid);
        assert_int_equal(expect_entry(context, OSSL_OP_DIGEST, "SKEIN512"), by_name);
    }
    OSSL_LIB_CTX_free(context);
}

static void fips_first(void **state)
{
    (void)state;
    expect_no_trace(FIPS PROVIDERS, ON);
}

static void fips_in_default_context(void **state)
{
    (void)state;
    assert_true(EVP_default_properties_enable_fips(NULL, 1));
    expect_no_trace(PROVIDERS, ON);
}

static void fips_after_providers(void **state)
{
    (void)state;
    const size_t size = table_size();
    OSSL_LIB_CTX *context = new_context(PROVIDERS FIPS, ON);
    assert_int_equal(table_size(), size);
    assert_null(EVP_get_cipherbyname("twofish-256-cbc"));
    OSSL_LIB_CTX_free(context);
}

static void fips_at_run_time(void **state)
{
    (void)state;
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
    OSSL_LIB_CTX_free(context);
}

/* The text names the kernels that the instance runs. */
static const char *build_info(const OSSL_PROVIDER *provider)
{
    char *text = NULL;
    assert_true(OSSL_PROVIDER_get_params(
        provider, PARAMS(OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, &text, 0))));
    assert_non_null(text);
    return text;
}

static void expect_settings(const char *settings, const char *mark)
{
    OSSL_LIB_CTX *context = new_context(PROVIDERS, settings);
    OSSL_PROVIDER *seine = OSSL_PROVIDER_load(context, "seine");
    OSSL_LIB_CTX_free(new_context(PROVIDERS, ON)); /* a later instance changes nothing */

    const char *info = build_info(EVP_CIPHER_get0_provider(EVP_get_cipherbyname("twofish256")));
    assert_non_null(strstr(info, mark));
    assert_string_equal(info, build_info(seine));
    assert_string_equal(info, build_info(EVP_MD_get0_provider(EVP_get_digestbyname("skein512"))));
    assert_true(names_work());

    assert_true(EVP_default_properties_enable_fips(context, 1)); /* makes way for the next */
    OSSL_PROVIDER_unload(seine);
    OSSL_LIB_CTX_free(context);
}

static void settings_apply(void **state)
{
    (void)state;
    expect_settings(ON "cpu = portable\n", "portable");
    expect_settings(ON "constant-time = yes\n", "constant-time");
    expect_settings(ON "cpu = portable\nconstant-time = yes\n", "constant-time");
}

int main(int argc, char **argv)
{
    static const struct CMUnitTest cases[] = {
        cmocka_unit_test(off_by_default),
        cmocka_unit_test(every_name),
        cmocka_unit_test(errors_have_reasons),
        cmocka_unit_test(unloading),
        cmocka_unit_test(freeing),
        cmocka_unit_test(threads_with_own_contexts),
        cmocka_unit_test(threads_with_default_context),
        cmocka_unit_test(no_stand_in_among_threads),
        cmocka_unit_test(nested_load),
        cmocka_unit_test(explicit_load),
        cmocka_unit_test(explicit_load_of_another_file),
        cmocka_unit_test(explicit_load_keeps_system_policy),
        cmocka_unit_test(listing_before_any_fetch),
        cmocka_unit_test(existing_name),
        cmocka_unit_test(existing_object),
        cmocka_unit_test(fips_first),
        cmocka_unit_test(fips_in_default_context),
        cmocka_unit_test(fips_after_providers),
        cmocka_unit_test(fips_at_run_time),
        cmocka_unit_test(settings_apply),
    };
    for (size_t i = 0; argc == 2 && i < sizeof cases / sizeof cases[0]; i++) {
        if (strcmp(argv[1], cases[i].name) == 0) {
            const struct CMUnitTest chosen[] = {cases[i]};
            return cmocka_run_group_tests(chosen, NULL, NULL);
        }
    }
    (void)fprintf(stderr, "usage: %s CASE\n", argv[0]);
    return 2;
}
