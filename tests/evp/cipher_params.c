/* The ciphers' lists of parameters, and those parameters that come from AES. */
#include "tests/support/sample.h"

static const uint8_t zeros[256];

static void expect_listed(const OSSL_PARAM *list, const char *key, bool expected, const char *name)
{
    const OSSL_PARAM *found = OSSL_PARAM_locate_const(list, key);
    if ((found != NULL) != expected || (found && OSSL_PARAM_locate_const(found + 1, key)))
        fail_msg("%s should list %s %s", name, key, expected ? "once" : "nowhere");
}

static void check_lists(const char *name)
{
    struct sample sample;
    uint8_t out[sizeof zeros + 16];
    int written;

    sample_init(&sample, name);
    EVP_CIPHER_CTX *context = start_message(&sample.message, true, 128);
    const OSSL_PARAM *settable = EVP_CIPHER_CTX_settable_params(context);
    const OSSL_PARAM *gettable = EVP_CIPHER_CTX_gettable_params(context);
    expect_listed(settable, "keylen", true, name);
    expect_listed(settable, "padding", true, name);
    expect_listed(settable, "family-key", strstr(name, "TWOFISH"), name);
    expect_listed(settable, "tweak", strstr(name, "THREEFISH"), name);
    expect_listed(settable, "offset", sample.is_skein, name);
    expect_listed(settable, "tag", sample.message.tag_length, name);
    expect_listed(settable, "tlsaad", false, name);
    expect_listed(gettable, "tag", sample.message.tag_length, name);
    expect_listed(gettable, "cts_mode", strstr(name, "CTS"), name);
    expect_listed(gettable, "updated-iv", true, name);

    assert_true(EVP_CipherUpdate(context, out, &written, zeros, 128));
    assert_true(EVP_CipherFinal_ex(context, out, &written));
    for (const OSSL_PARAM *listed = gettable; listed->key; listed++) {
        uint64_t value[16];
        OSSL_PARAM query[] = {*listed, OSSL_PARAM_END};
        query[0].data = value;
        if (query[0].data_size == 0)
            query[0].data_size =
                strcmp(listed->key, "tag") == 0 ? sample.message.tag_length : sizeof value;
        /* Threefish's `updated-iv` is refused, which is an answer too. */
        if (EVP_CIPHER_CTX_get_params(context, query) && !OSSL_PARAM_modified(query))
            fail_msg("%s lists %s, and does not answer it", name, listed->key);
        ERR_clear_error();
    }
    EVP_CIPHER_CTX_free(context);
}

static void the_lists_are_true(void **state)
{
    for (const char *const *name = algorithm_names(OSSL_OP_CIPHER); *name; name++)
        check_lists(*name);
}

/* With them AES would add and strip a record's padding and MAC. Its AEADs ignore them. */
static void tls_records_are_refused(void **state)
{
    static const char *const names[] = {"TWOFISH-128-CBC", "TWINE-80-CTR", "TWOFISH-128-GCM"};
    static const char *const keys[] = {"tls-version", "tls-mac-size"};

    for (size_t i = 0; i < COUNT_OF(names) * COUNT_OF(keys); i++) {
        const char *key = keys[i % 2];
        const bool ignores = strstr(names[i / 2], "GCM");
        EVP_CIPHER_CTX *context = new_cipher(names[i / 2], true);
        assert_true(EVP_CIPHER_CTX_set_params(context, PARAMS(NUMBER(key, 0))));
        assert_int_equal(EVP_CIPHER_CTX_set_params(context, PARAMS(NUMBER(key, 32))), ignores);
        if (!ignores)
            expect_error("bad parameter", "TLS records");
        EVP_CIPHER_CTX_free(context);
    }
}

static bool set_num(EVP_CIPHER_CTX *context, int num)
{
    return EVP_CIPHER_CTX_set_params(context, PARAMS(NUMBER("num", (unsigned)num)));
}

/* A second context takes over in the middle of a block. */
static void check_resuming(const char *name, bool encrypting)
{
    uint8_t whole[100], parts[sizeof whole];
    struct sample sample;
    int written;

    sample_init(&sample, name);
    sample.message.iv_length = sample.block;
    assert_int_equal(run_message(&sample.message, encrypting, whole, zeros, sizeof whole),
                     sizeof whole);
    EVP_CIPHER_CTX *first = start_message(&sample.message, encrypting, 0);
    assert_true(EVP_CipherUpdate(first, parts, &written, zeros, 37));
    assert_true(EVP_CIPHER_CTX_get_updated_iv(first, sample.iv, sample.block));
    EVP_CIPHER_CTX *second = start_message(&sample.message, encrypting, 0);
    assert_true(set_num(second, cipher_position(first)));
    assert_true(EVP_CipherUpdate(second, parts + 37, &written, zeros, sizeof parts - 37));
    expect_same(parts, whole, sizeof whole, "%s resumed", name);
    EVP_CIPHER_CTX_free(first);
    EVP_CIPHER_CTX_free(second);
}

/* As with the AES of OpenSSL 3.0. That of newer versions refuses any `num` but 0. */
static void num_resumes_cfb_and_ofb(void **state)
{
    static const char *const names[] = {"TWOFISH-128-CFB", "TWINE-80-OFB", "TWOFISH-128-OFB",
                                        "THREEFISH-256-CFB"};
    for (size_t i = 0; i < 2 * COUNT_OF(names); i++)
        check_resuming(names[i / 2], i % 2);
}

static void any_other_num_is_refused(void **state)
{
    static const struct {
        const char *name;
        int num;
    } cases[] = {{"TWOFISH-128-CTR", 5},  {"TWOFISH-128-CBC", 5}, {"TWOFISH-128-CFB8", 5},
                 {"TWOFISH-128-CFB", 16}, {"TWINE-80-OFB", 8},    {"TWOFISH-128-OFB", -1}};

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        EVP_CIPHER_CTX *context = new_cipher(cases[i].name, true);
        assert_true(set_num(context, 0));
        assert_false(set_num(context, cases[i].num));
        expect_error("bad parameter", "num");
        EVP_CIPHER_CTX_free(context);
    }
}

/* As with AES from OpenSSL 4.1. In 4.0, AES accepts the query and answers 0. */
static void a_query_without_a_buffer_gives_the_tags_size(void **state)
{
    static const char *const names[] = {"TWOFISH-128-GCM", "TWINE-80-EAX", "AES-128-GCM"};
    struct sample sample;
    int written;

    for (size_t i = 0; i < (OpenSSL_version_num() < 0x40100000 ? 2 : 3); i++) {
        OSSL_PARAM *query = PARAMS(OCTETS("tag", NULL, 0));
        sample_init(&sample, names[i]);
        EVP_CIPHER_CTX *context = start_message(&sample.message, true, 0);
        assert_false(EVP_CIPHER_CTX_get_params(context, query));
        ERR_clear_error();
        assert_true(EVP_CipherFinal_ex(context, sample.message.tag, &written));
        assert_true(EVP_CIPHER_CTX_get_params(context, query));
        assert_int_equal(query->return_size, sample.message.tag_length);
        EVP_CIPHER_CTX_free(context);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lists_are_true),
        cmocka_unit_test(tls_records_are_refused),
        cmocka_unit_test(num_resumes_cfb_and_ofb),
        cmocka_unit_test(any_other_num_is_refused),
        cmocka_unit_test(a_query_without_a_buffer_gives_the_tags_size),
    };
    return cmocka_run_group_tests(tests, load_seine, unload_seine);
}
