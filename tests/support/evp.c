#include "tests/support/evp.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "impl/cpu.h"

enum {
    MAX_ALGORITHMS = 160,
    MAX_NAME = 40,
};

const char *const key_reader_names[] = {"1.3.6.1.4.1.25258.3.102", "1.3.6.1.4.1.25258.3.4.5",
                                        "1.3.6.1.4.1.25258.3.2", NULL};

OSSL_LIB_CTX *library;
static OSSL_PROVIDER *seine, *builtin;

/* On Windows, libcrypto's C library is not this program's, so they cannot share a FILE. */
static int print_line(const char *line, size_t length, void *unused)
{
    return fwrite(line, 1, length, stderr) == length;
}

int load_seine(void **state)
{
    (void)state;
    library = OSSL_LIB_CTX_new();
    builtin = OSSL_PROVIDER_load(library, "default");
    seine = OSSL_PROVIDER_load(library, "seine");
    ERR_print_errors_cb(print_line, NULL);
    return builtin && seine ? 0 : -1;
}

int unload_seine(void **state)
{
    (void)state;
    const int unloaded = OSSL_PROVIDER_unload(seine) && OSSL_PROVIDER_unload(builtin);
    OSSL_LIB_CTX_free(library);
    return unloaded ? 0 : -1;
}

static void reload(const char *cpu, const char *constant_time)
{
    assert_int_equal(unload_seine(NULL), 0);
    set_variable("SEINE_CPU", cpu);
    set_variable("SEINE_CONSTANT_TIME", constant_time);
    assert_int_equal(load_seine(NULL), 0);
}

void at_every_level(void (*check)(void))
{
    cpu_features seen = 0;
    for (const struct cpu_level *level = cpu_levels; level->name; level++) {
        const cpu_features features = cpu_detect() & level->allows;
        if (level != cpu_levels && cpu_has(seen, features))
            continue;
        seen |= features;
        for (int constant_time = 0; constant_time <= 1; constant_time++) {
            print_message("at level %s, constant-time %d\n", level->name, constant_time);
            reload(level->name, constant_time ? "1" : "0");
            check();
        }
    }
    reload("", "");
}

const char *const *algorithm_names(int operation)
{
    static char names[OSSL_OP_RAND + 1][MAX_ALGORITHMS][MAX_NAME];
    static const char *lists[OSSL_OP_RAND + 1][MAX_ALGORITHMS + 1];
    int no_store;
    const OSSL_ALGORITHM *table = OSSL_PROVIDER_query_operation(seine, operation, &no_store);

    assert_in_range(operation, 0, OSSL_OP_RAND);
    for (size_t row = 0, i = 0; table[row].algorithm_names; row++) {
        const char *all = table[row].algorithm_names;
        if (isdigit((unsigned char)all[0]))
            continue;
        assert_true(i < MAX_ALGORITHMS);
        (void)snprintf(names[operation][i], MAX_NAME, "%.*s", (int)strcspn(all, ":"), all);
        lists[operation][i] = names[operation][i];
        i++;
    }
    OSSL_PROVIDER_unquery_operation(seine, operation, table);
    assert_non_null(lists[operation][0]);
    return lists[operation];
}

void expect_error(const char *reason, const char *text)
{
    char queue[2048] = "";
    const char *data;
    bool found = false;

    for (unsigned long error; (error = ERR_get_error_all(NULL, NULL, NULL, &data, NULL)) != 0;) {
        const char *given = ERR_reason_error_string(error);
        const size_t used = strlen(queue);
        (void)snprintf(queue + used, sizeof queue - used, "[%s: %s]", given ? given : "?", data);
        found |= given && strstr(given, reason) && strstr(data, text);
    }
    if (!found)
        fail_msg("expected [%s: %s], but the queue had: %s", reason, text, queue);
}

EVP_CIPHER_CTX *new_cipher(const char *name, bool encrypting)
{
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(library, name, NULL);
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
    if (!cipher)
        fail_msg("no cipher %s", name);
    assert_true(EVP_CipherInit_ex2(context, cipher, NULL, NULL, encrypting, NULL));
    EVP_CIPHER_free(cipher);
    return context;
}

int cipher_position(EVP_CIPHER_CTX *context)
{
    unsigned num = 0;
    assert_true(EVP_CIPHER_CTX_get_params(context, PARAMS(OSSL_PARAM_uint("num", &num))));
    return (int)num;
}

EVP_CIPHER_CTX *start_message(const struct message *message, bool encrypting, size_t length)
{
    EVP_CIPHER_CTX *context = new_cipher(message->name, encrypting);
    const int mode = EVP_CIPHER_CTX_get_mode(context), tag_length = (int)message->tag_length;
    int written;

    assert_true(EVP_CIPHER_CTX_set_key_length(context, (int)message->key_length));
    if (message->iv)
        assert_true(
            EVP_CIPHER_CTX_set_params(context, PARAMS(NUMBER("ivlen", message->iv_length))));
    if (message->iv && mode == EVP_CIPH_WRAP_MODE)
        assert_true(EVP_CIPHER_CTX_set_params(context, PARAMS(NUMBER("any-iv", 1))));
    if (mode == EVP_CIPH_CCM_MODE || mode == EVP_CIPH_OCB_MODE)
        assert_int_equal(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, tag_length, NULL), 1);
    assert_true(
        EVP_CipherInit_ex2(context, NULL, message->key, message->iv, encrypting, message->params));
    assert_true(EVP_CIPHER_CTX_set_padding(context, message->padded));
    if (tag_length > 0 && !encrypting)
        assert_int_equal(
            EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, tag_length, (void *)message->tag),
            1);
    if (mode == EVP_CIPH_CCM_MODE)
        assert_true(EVP_CipherUpdate(context, NULL, &written, NULL, (int)length));
    if (message->aad_length > 0)
        assert_true(
            EVP_CipherUpdate(context, NULL, &written, message->aad, (int)message->aad_length));
    return context;
}

int end_message(EVP_CIPHER_CTX *context, struct message *message, uint8_t *out)
{
    int written;
    if (!EVP_CipherFinal_ex(context, out, &written))
        written = -1;
    else if (message->tag_length > 0 && EVP_CIPHER_CTX_is_encrypting(context))
        assert_int_equal(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG,
                                             (int)message->tag_length, message->tag),
                         1);
    EVP_CIPHER_CTX_free(context);
    return written;
}

int run_message(struct message *message, bool encrypting, uint8_t *out, const uint8_t *in,
                size_t length)
{
    EVP_CIPHER_CTX *context = start_message(message, encrypting, length);
    int written;

    if (!EVP_CipherUpdate(context, out, &written, in, (int)length)) {
        EVP_CIPHER_CTX_free(context);
        return -1;
    }
    const int last = end_message(context, message, out + written);
    return last < 0 ? -1 : written + last;
}

void expect_ciphertext(struct message *message, const uint8_t *plaintext, size_t length,
                       const uint8_t *expected, size_t expected_length)
{
    const size_t text_length = expected_length - message->tag_length;
    uint8_t *out = test_malloc(expected_length + EVP_MAX_BLOCK_LENGTH);

    assert_int_equal(run_message(message, true, out, plaintext, length), text_length);
    memcpy(out + text_length, message->tag, message->tag_length);
    expect_same(out, expected, expected_length, "%s encrypting %zu bytes", message->name, length);
    assert_int_equal(run_message(message, false, out, expected, text_length), length);
    expect_same(out, plaintext, length, "%s decrypting", message->name);
    test_free(out);
}

EVP_MD_CTX *new_digest(const char *name, const OSSL_PARAM *params)
{
    EVP_MD *digest = EVP_MD_fetch(library, name, NULL);
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    if (!digest)
        fail_msg("no digest %s", name);
    assert_true(EVP_DigestInit_ex2(context, digest, params));
    EVP_MD_free(digest);
    return context;
}

EVP_MAC_CTX *new_mac(const char *name)
{
    EVP_MAC *mac = EVP_MAC_fetch(library, name, NULL);
    if (!mac)
        fail_msg("no MAC %s", name);
    EVP_MAC_CTX *context = EVP_MAC_CTX_new(mac);
    EVP_MAC_free(mac);
    assert_non_null(context);
    return context;
}

EVP_KDF_CTX *new_kdf(const char *name)
{
    EVP_KDF *kdf = EVP_KDF_fetch(library, name, NULL);
    if (!kdf)
        fail_msg("no KDF %s", name);
    EVP_KDF_CTX *context = EVP_KDF_CTX_new(kdf);
    EVP_KDF_free(kdf);
    assert_non_null(context);
    return context;
}

void finish_digest(EVP_MD_CTX *context, uint8_t *out, size_t size)
{
    unsigned written;
    if (EVP_MD_get_flags(EVP_MD_CTX_get0_md(context)) & EVP_MD_FLAG_XOF) {
        assert_true(EVP_DigestFinalXOF(context, out, size));
    } else {
        assert_true(EVP_DigestFinal_ex(context, out, &written));
        assert_int_equal(written, size);
    }
}

void digest_of(const char *name, const OSSL_PARAM *params, const uint8_t *in, size_t length,
               uint8_t *out, size_t size)
{
    EVP_MD_CTX *context = new_digest(name, params);
    assert_true(EVP_DigestUpdate(context, in, length));
    finish_digest(context, out, size);
    EVP_MD_CTX_free(context);
}

void mac_of(const char *name, const OSSL_PARAM *params, const uint8_t *in, size_t length,
            uint8_t *out, size_t size)
{
    EVP_MAC_CTX *context = new_mac(name);
    size_t written;
    assert_true(EVP_MAC_init(context, NULL, 0, params));
    assert_true(EVP_MAC_update(context, in, length));
    assert_true(EVP_MAC_final(context, out, &written, size));
    assert_int_equal(written, size);
    EVP_MAC_CTX_free(context);
}

void derive(const char *name, const OSSL_PARAM *params, uint8_t *out, size_t size)
{
    EVP_KDF_CTX *context = new_kdf(name);
    assert_int_equal(EVP_KDF_derive(context, out, size, params), 1);
    EVP_KDF_CTX_free(context);
}

EVP_RAND_CTX *new_rand(const char *name, EVP_RAND_CTX *parent)
{
    EVP_RAND *rand = EVP_RAND_fetch(library, name, NULL);
    if (!rand)
        fail_msg("no random generator %s", name);
    EVP_RAND_CTX *context = EVP_RAND_CTX_new(rand, parent);
    EVP_RAND_free(rand);
    assert_non_null(context);
    return context;
}

EVP_RAND_CTX *new_seed_source(const uint8_t *seed, size_t length)
{
    EVP_RAND_CTX *source = new_rand("TEST-RAND", NULL);
    assert_true(EVP_RAND_instantiate(source, 0, 0, NULL, 0,
                                     PARAMS(NUMBER(OSSL_RAND_PARAM_STRENGTH, 256),
                                            OCTETS(OSSL_RAND_PARAM_TEST_ENTROPY, seed, length))));
    return source;
}
