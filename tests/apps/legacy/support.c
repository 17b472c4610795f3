#include "tests/apps/legacy/support.h"

#include <dlfcn.h>

bool configure(OSSL_LIB_CTX *context, const char *modules, const char *settings)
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

OSSL_LIB_CTX *new_context(const char *modules, const char *settings)
{
    OSSL_LIB_CTX *context = OSSL_LIB_CTX_new();
    assert_true(configure(context, modules, settings));
    return context;
}

void use_as_default_configuration(const char *file)
{
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s", getenv("SEINE_SOURCE"), file);
    assert_int_equal(setenv("OPENSSL_CONF", path, 1), 0);
}

/* The Twofish paper's answer for a zero key and a zero block. */
bool is_twofish_256(const EVP_CIPHER *cipher)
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
bool is_skein_512(const EVP_MD *digest)
{
    uint8_t out[64];
    return digest && EVP_Digest("\xff", 1, out, NULL, digest, NULL) &&
           memcmp(out, "\x71\xb7\xbc\xe6\xfe\x64\x52\x22", 8) == 0;
}

bool names_work(void)
{
    return is_twofish_256(EVP_get_cipherbyname("twofish-256-cbc")) &&
           is_skein_512(EVP_get_digestbyname("SKEIN512"));
}

static void count_name(const OBJ_NAME *name, void *count)
{
    (void)name;
    ++*(size_t *)count;
}

size_t table_size(void)
{
    size_t count = 0;
    assert_true(
        OPENSSL_init_crypto(OPENSSL_INIT_ADD_ALL_CIPHERS | OPENSSL_INIT_ADD_ALL_DIGESTS, NULL));
    OBJ_NAME_do_all(OBJ_NAME_TYPE_CIPHER_METH, count_name, &count);
    OBJ_NAME_do_all(OBJ_NAME_TYPE_MD_METH, count_name, &count);
    return count;
}

bool module_is_loaded(void)
{
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/seine.so", getenv("OPENSSL_MODULES"));
    void *module = dlopen(path, RTLD_NOW | RTLD_NOLOAD);
    return module && dlclose(module) == 0;
}

const char *build_info(const OSSL_PROVIDER *provider)
{
    char *text = NULL;
    assert_true(OSSL_PROVIDER_get_params(
        provider, PARAMS(OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, &text, 0))));
    assert_non_null(text);
    return text;
}

void expect_report(OSSL_LIB_CTX *context, const char *report)
{
    static const char label[] = "; legacy-names: ";
    OSSL_PROVIDER *seine = OSSL_PROVIDER_load(context, "seine");
    const char *found = strstr(build_info(seine), label);
    assert_string_equal(found ? found + strlen(label) : "nothing", report ? report : "nothing");
    OSSL_PROVIDER_unload(seine);
}

void expect_all_entered(OSSL_LIB_CTX *context, size_t count)
{
    char report[64];
    (void)snprintf(report, sizeof report, "%zu entered", count);
    expect_report(context, report);
}

void expect_no_trace(const char *modules, const char *settings, const char *report)
{
    const size_t size = table_size();
    const int nid = OBJ_new_nid(1);
    OSSL_LIB_CTX *context = new_context(modules, settings);
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(context, "TWOFISH-256-CBC", "-fips");

    assert_true(is_twofish_256(cipher));
    expect_report(context, report);
    assert_int_equal(table_size(), size);
    assert_int_equal(OBJ_new_nid(1), nid + 1);
    assert_true(module_is_loaded());
    EVP_CIPHER_free(cipher);
    OSSL_LIB_CTX_free(context);
#if defined(__GLIBC__) || !defined(__linux__) /* musl never unloads a library */
    assert_false(module_is_loaded());
#endif
}
