/* What legacy-names puts in the table, and how long it lasts. */
#include "tests/apps/legacy/support.h"

static void off_by_default(void **state)
{
    expect_no_trace(PROVIDERS, "", NULL);
    expect_no_trace(PROVIDERS, "legacy-names = no\n", NULL);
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
            if (*name >= '0' && *name <= '9')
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
    const size_t size = table_size();
    ERR_raise(ERR_LIB_USER, 1);
    OSSL_LIB_CTX *context = new_context(PROVIDERS, ON);
    assert_int_equal(ERR_GET_LIB(ERR_get_error()), ERR_LIB_USER);
    assert_int_equal(ERR_peek_error(), 0);

    const size_t names =
        expect_entries(context, OSSL_OP_CIPHER) + expect_entries(context, OSSL_OP_DIGEST);
    assert_true(names > 100);
    assert_int_equal(table_size(), size + names);
    expect_all_entered(context, names);
    assert_true(is_twofish_256(EVP_get_cipherbynid(OBJ_txt2nid(OID))));
    assert_int_equal(EVP_CIPHER_get_type(EVP_get_cipherbyname("twofish-128-cbc")), NID_undef);
    OSSL_LIB_CTX_free(context);
}

static void key_readers_are_not_entered(void **state)
{
    static const char *const oids[] = {"1.3.6.1.4.1.25258.3.2", "1.3.6.1.4.1.25258.3.4.5",
                                       "1.3.6.1.4.1.25258.3.102"};
    OSSL_LIB_CTX *context = new_context(PROVIDERS, ON);
    for (size_t i = 0; i < sizeof oids / sizeof oids[0]; i++) {
        assert_null(EVP_get_cipherbyname(oids[i]));
        assert_int_equal(OBJ_txt2nid(oids[i]), NID_undef);
    }
    OSSL_LIB_CTX_free(context);
}

static void errors_have_reasons(void **state)
{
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
    OSSL_LIB_CTX_free(new_context(PROVIDERS, ON));
    for (size_t i = 0; i < repetitions(200000); i++) {
        EVP_CIPHER_free((EVP_CIPHER *)EVP_get_cipherbyname("twofish-256-cbc"));
        EVP_MD_free((EVP_MD *)EVP_get_digestbyname("skein512"));
    }
    assert_true(names_work());
}

static void existing_name(void **state)
{
    const EVP_CIPHER *other = EVP_aes_128_cbc();
    assert_true(table_size() > 0);
    assert_true(OBJ_NAME_add("Twofish128", OBJ_NAME_TYPE_CIPHER_METH, (const char *)other));
    assert_true(OBJ_NAME_add("skein-256-256", OBJ_NAME_TYPE_MD_METH, (const char *)EVP_sha256()));
    const size_t size = table_size();

    OSSL_LIB_CTX *context = new_context(PROVIDERS, ON);
    assert_true(names_work());
    assert_ptr_equal(EVP_get_cipherbyname("TWOFISH128"), other);
    assert_ptr_equal(EVP_get_digestbyname("SKEIN-256-256"), EVP_sha256());
    assert_null(OBJ_NAME_get("TWOFISH-128-CBC", OBJ_NAME_TYPE_CIPHER_METH));
    EVP_CIPHER *fetched = EVP_CIPHER_fetch(context, "TWOFISH-128-CBC", NULL);
    assert_non_null(fetched);
    EVP_CIPHER_free(fetched);
    char report[100];
    (void)snprintf(report, sizeof report,
                   "%zu entered, 6 left out because another algorithm has the name",
                   table_size() - size);
    expect_report(context, report);

    assert_true(EVP_default_properties_enable_fips(context, 1));
    assert_ptr_equal(EVP_get_cipherbyname("TWOFISH128"), other);
    OSSL_LIB_CTX_free(context);
}

static void existing_object(void **state)
{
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
    expect_settings(ON "cpu = portable\n", "portable");
    expect_settings(ON "constant-time = no\n", "; tables");
    expect_settings(ON "cpu = portable\nconstant-time = no\n", "Twofish tables");
}

const struct CMUnitTest table_cases[] = {
    cmocka_unit_test(off_by_default),
    cmocka_unit_test(every_name),
    cmocka_unit_test(key_readers_are_not_entered),
    cmocka_unit_test(errors_have_reasons),
    cmocka_unit_test(unloading),
    cmocka_unit_test(freeing),
    cmocka_unit_test(existing_name),
    cmocka_unit_test(existing_object),
    cmocka_unit_test(settings_apply),
    {0},
};
