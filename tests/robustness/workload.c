#include "tests/robustness/workload.h"

#include <pthread.h>

#include "tests/support/macs.h"

enum {
    LONG_ARGUMENT = 1000,
    KEY_BYTES = 200,
};

static uint8_t fixed[SECRET_BYTES];

static void fill_fixed(void)
{
    random_fill(fixed, sizeof fixed);
}

const uint8_t *fixed_bytes(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_fixed);
    return fixed;
}

bool called(const struct workload *workload, const char *call, bool succeeded)
{
    if (workload->after_call)
        workload->after_call(call);
    return succeeded;
}

/* Fills `list`, which has room for 8. */
static const OSSL_PARAM *skein_options(const struct workload *workload, OSSL_PARAM *list)
{
    static const char *const arguments[] = {"custom", "public-key", "key-id", "nonce"};
    static unsigned leaf = 2, fanout = 1, height = 5;
    const bool has_fixed_shape = strstr(workload->name, "TREE") || strstr(workload->name, "PBKDF");
    OSSL_PARAM *next = list;

    if (!workload->with_options)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(arguments); i++)
        *next++ = OCTETS(arguments[i], fixed_bytes() + i, LONG_ARGUMENT);
    if (!has_fixed_shape) {
        *next++ = OSSL_PARAM_construct_uint("tree-leaf", &leaf);
        *next++ = OSSL_PARAM_construct_uint("tree-fanout", &fanout);
        *next++ = OSSL_PARAM_construct_uint("tree-height", &height);
    }
    *next = OSSL_PARAM_construct_end();
    return list;
}

static bool finish_any_digest(struct workload *w, EVP_MD_CTX *context)
{
    if (!(EVP_MD_get_flags(w->method) & EVP_MD_FLAG_XOF)) {
        w->result_length = (size_t)EVP_MD_get_size(w->method);
        return EVP_DigestFinal_ex(context, w->result, NULL);
    }
    w->result_length = strstr(w->name, "XOF") ? min_size(w->length, MAX_RESULT) : 128;
    return EVP_DigestFinalXOF(context, w->result, w->result_length);
}

static bool run_digest(struct workload *w)
{
    const size_t first = w->length / 3;
    OSSL_PARAM list[8];
    EVP_MD_CTX *context = EVP_MD_CTX_new(), *copy = EVP_MD_CTX_new();

    /* Newer hosts copy in another way when the target is already in use. */
    const bool ok =
        context && copy &&
        called(w, "init", EVP_DigestInit_ex2(context, w->method, skein_options(w, list))) &&
        called(w, "first update", EVP_DigestUpdate(context, w->secret, first)) &&
        called(w, "copy", EVP_MD_CTX_copy_ex(copy, context)) &&
        called(w, "copy", EVP_MD_CTX_copy_ex(copy, context)) &&
        called(w, "update", EVP_DigestUpdate(copy, w->secret + first, w->length - first)) &&
        called(w, "final", finish_any_digest(w, copy));
    EVP_MD_CTX_free(context);
    EVP_MD_CTX_free(copy);
    return called(w, "free", ok);
}

static bool init_mac(const struct workload *w, EVP_MAC_CTX *context)
{
    OSSL_PARAM list[8];
    if (!strstr(w->name, "CMAC"))
        return EVP_MAC_init(context, w->secret, KEY_BYTES, skein_options(w, list));
    const char *option = w->with_options ? mac_option(w->name) : NULL;
    return EVP_MAC_init(context, w->secret, mac_key_length(w->name),
                        option ? PARAMS(OCTETS(option, fixed_bytes(), 16)) : NULL);
}

static bool run_mac(struct workload *w)
{
    const size_t first = w->length / 3;
    EVP_MAC_CTX *context = EVP_MAC_CTX_new(w->method), *copy = NULL;

    bool ok = context && called(w, "init", init_mac(w, context)) &&
              called(w, "first update", EVP_MAC_update(context, fixed_bytes(), first));
    if (ok)
        copy = EVP_MAC_CTX_dup(context);
    ok = called(w, "copy", copy) &&
         called(w, "update", EVP_MAC_update(copy, fixed_bytes(), w->length - first)) &&
         called(w, "final", EVP_MAC_final(copy, w->result, &w->result_length, MAX_RESULT));
    EVP_MAC_CTX_free(context);
    EVP_MAC_CTX_free(copy);
    return called(w, "free", ok);
}

static bool set_kdf_inputs(const struct workload *w, EVP_KDF_CTX *context)
{
    if (strstr(w->name, "PBKDF"))
        return EVP_KDF_CTX_set_params(context, PARAMS(OCTETS("pass", w->secret, KEY_BYTES),
                                                      OCTETS("salt", fixed_bytes(), 16),
                                                      NUMBER("iter", w->length / 16)));
    return EVP_KDF_CTX_set_params(context, PARAMS(OCTETS("key", w->secret, KEY_BYTES),
                                                  OCTETS("info", fixed_bytes(), 10),
                                                  OCTETS("info", fixed_bytes(), LONG_ARGUMENT)));
}

static bool run_kdf(struct workload *w)
{
    OSSL_PARAM list[8];
    EVP_KDF_CTX *context = EVP_KDF_CTX_new(w->method), *copy = NULL;

    bool ok = context &&
              called(w, "set", EVP_KDF_CTX_set_params(context, skein_options(w, list))) &&
              called(w, "set", set_kdf_inputs(w, context));
    if (ok)
        copy = EVP_KDF_CTX_dup(context);
    w->result_length = min_size(w->length, MAX_RESULT);
    ok = called(w, "copy", copy) &&
         called(w, "derive", EVP_KDF_derive(copy, w->result, w->result_length, NULL) > 0);
    EVP_KDF_CTX_free(context);
    EVP_KDF_CTX_free(copy);
    return called(w, "free", ok);
}

static bool run_rand(struct workload *w)
{
    const uint8_t *extra = w->with_options ? fixed_bytes() : NULL;
    const size_t extra_length = extra ? LONG_ARGUMENT : 0;
    EVP_RAND_CTX *source = EVP_RAND_CTX_new(w->seed_method, NULL);
    EVP_RAND_CTX *parent = source ? EVP_RAND_CTX_new(w->method, source) : NULL;
    EVP_RAND_CTX *child = parent ? EVP_RAND_CTX_new(w->method, parent) : NULL;

    w->result_length = min_size(w->length, MAX_RESULT);
    const bool ok =
        child &&
        EVP_RAND_instantiate(
            source, 0, 0, NULL, 0,
            PARAMS(NUMBER("strength", 256), OCTETS("test_entropy", w->secret, KEY_BYTES))) &&
        called(w, "enable locking", EVP_RAND_enable_locking(child)) &&
        called(w, "instantiate", EVP_RAND_instantiate(parent, 0, 0, NULL, 0, NULL)) &&
        called(w, "instantiate", EVP_RAND_instantiate(child, 0, 0, extra, extra_length, NULL)) &&
        called(w, "reseed", EVP_RAND_reseed(child, 0, NULL, 0, extra, extra_length)) &&
        called(w, "update",
               EVP_RAND_generate(child, w->result, w->result_length, 0, 0, extra, extra_length));
    EVP_RAND_CTX_free(child);
    EVP_RAND_CTX_free(parent);
    EVP_RAND_CTX_free(source);
    return called(w, "free", ok);
}

bool workload_run(struct workload *workload)
{
    static bool (*const runs[])(struct workload *) = {
        [OSSL_OP_CIPHER] = run_cipher, [OSSL_OP_DIGEST] = run_digest, [OSSL_OP_MAC] = run_mac,
        [OSSL_OP_KDF] = run_kdf,       [OSSL_OP_RAND] = run_rand,
    };
    memset(workload->result, 0, sizeof workload->result);
    workload->result_length = 0;
    return runs[workload->operation](workload);
}

void workload_open(struct workload *workload, OSSL_LIB_CTX *from, int operation, const char *name)
{
    *workload = (struct workload){
        .operation = operation, .name = name, .secret = fixed_bytes(), .length = MAX_CIPHER_TEXT};
    if (operation == OSSL_OP_CIPHER) {
        workload->method = EVP_CIPHER_fetch(from, name, NULL);
    } else if (operation == OSSL_OP_DIGEST) {
        workload->method = EVP_MD_fetch(from, name, NULL);
    } else if (operation == OSSL_OP_MAC) {
        workload->method = EVP_MAC_fetch(from, name, NULL);
    } else if (operation == OSSL_OP_KDF) {
        workload->method = EVP_KDF_fetch(from, name, NULL);
    } else {
        workload->method = EVP_RAND_fetch(from, name, NULL);
        workload->seed_method = EVP_RAND_fetch(from, "TEST-RAND", NULL);
    }
}

void workload_close(struct workload *workload)
{
    if (workload->operation == OSSL_OP_CIPHER) {
        EVP_CIPHER_free(workload->method);
    } else if (workload->operation == OSSL_OP_DIGEST) {
        EVP_MD_free(workload->method);
    } else if (workload->operation == OSSL_OP_MAC) {
        EVP_MAC_free(workload->method);
    } else if (workload->operation == OSSL_OP_KDF) {
        EVP_KDF_free(workload->method);
    } else {
        EVP_RAND_free(workload->method);
        EVP_RAND_free(workload->seed_method);
    }
}

static void check_each(void (*check)(struct workload *workload), int operation,
                       const char *const *names)
{
    static struct workload workload;

    for (; *names; names++) {
        for (int with_options = 0; with_options <= 1; with_options++) {
            workload_open(&workload, library, operation, *names);
            assert_non_null(workload.method);
            workload.with_options = with_options;
            check(&workload);
            workload_close(&workload);
        }
    }
}

void for_each_workload(void (*check)(struct workload *workload))
{
    static const int operations[] = {OSSL_OP_CIPHER, OSSL_OP_DIGEST, OSSL_OP_MAC, OSSL_OP_KDF,
                                     OSSL_OP_RAND};

    for (size_t i = 0; i < COUNT_OF(operations); i++)
        check_each(check, operations[i], algorithm_names(operations[i]));
    check_each(check, OSSL_OP_CIPHER, key_reader_names);
}
