/*
 * One output of every listed algorithm, as released: tests/data/frozen.txt guards what users have
 * stored. Never change a record. For a new algorithm, this test prints the record to add.
 */
#include "tests/support/macs.h"
#include "tests/support/records.h"
#include "tests/support/sample.h"

enum {
    INPUT_BYTES = 10000,
    CIPHER_BYTES = 131,
    MOST_OUTPUT = 256,
};

/* Keys, IVs and messages are all taken from this. */
static uint8_t counting[INPUT_BYTES];

static size_t cipher_output(const char *name, uint8_t *out)
{
    struct sample sample;
    struct message *message = &sample.message;
    uint8_t decrypted[MOST_OUTPUT];

    sample_init(&sample, name);
    memcpy(sample.key, counting + 1, sizeof sample.key);
    memcpy(sample.iv, counting + 2, sizeof sample.iv);
    memcpy(sample.aad, counting + 3, sizeof sample.aad);
    const size_t length = sample_length(&sample, CIPHER_BYTES);
    const int written = run_message(message, true, out, counting, length);
    assert_true(written > 0);
    assert_int_equal(run_message(message, false, decrypted, out, (size_t)written), length);
    expect_same(decrypted, counting, length, "%s decrypting", name);
    memcpy(out + written, message->tag, message->tag_length);
    return (size_t)written + message->tag_length;
}

static size_t digest_output(const char *name, uint8_t *out)
{
    EVP_MD_CTX *context = new_digest(name, NULL);
    const size_t size =
        strstr(name, "1024-1024") ? 128 : (size_t)EVP_MD_get_size(EVP_MD_CTX_get0_md(context));
    EVP_MD_CTX_free(context);
    digest_of(name, NULL, counting, sizeof counting, out, size);
    return size;
}

static size_t mac_output(const char *name, uint8_t *out)
{
    EVP_MAC_CTX *context = new_mac(name);
    const size_t size = EVP_MAC_CTX_get_mac_size(context);
    EVP_MAC_CTX_free(context);
    mac_of(name, PARAMS(OCTETS("key", counting + 1, mac_key_length(name))), counting,
           sizeof counting, out, size);
    return size;
}

static size_t kdf_output(const char *name, uint8_t *out)
{
    if (strstr(name, "PBKDF"))
        derive(name,
               PARAMS(OCTETS("pass", counting + 1, 11), OCTETS("salt", counting + 2, 17),
                      NUMBER("iter", 2000)),
               out, 40);
    else
        derive(name, PARAMS(OCTETS("key", counting + 1, 32), OCTETS("info", counting + 2, 17)), out,
               40);
    return 40;
}

static void expect_frozen(const char *name, const uint8_t *out, size_t length)
{
    struct records records = {.file = open_under("SEINE_SOURCE", "tests/data/frozen.txt")};
    size_t found = 0;

    while (next_record(&records)) {
        if (text_of(&records, name)) {
            expect_hex(out, length, text_of(&records, name), name);
            found++;
        }
    }
    if (found == 0) {
        printf("%s = ", name);
        for (size_t i = 0; i < length; i++)
            printf("%02x", out[i]);
        printf("\n\n");
        fail_msg("%s has no frozen output", name);
    }
}

static void check_all(void)
{
    static const struct {
        int operation;
        size_t (*output)(const char *name, uint8_t *out);
    } kinds[] = {{OSSL_OP_CIPHER, cipher_output},
                 {OSSL_OP_DIGEST, digest_output},
                 {OSSL_OP_MAC, mac_output},
                 {OSSL_OP_KDF, kdf_output}};
    struct records records = {.file = open_under("SEINE_SOURCE", "tests/data/frozen.txt")};
    uint8_t out[MOST_OUTPUT];
    size_t listed = 0;

    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        for (const char *const *name = algorithm_names(kinds[i].operation); *name; name++, listed++)
            expect_frozen(*name, out, kinds[i].output(*name, out));
    /* No released algorithm has gone. */
    while (next_record(&records))
        ;
    assert_int_equal(records.count, listed);
}

static void outputs_are_as_released(void **state)
{
    for (size_t i = 0; i < sizeof counting; i++)
        counting[i] = (uint8_t)(i % 251);
    at_every_level(check_all);
}

/* Users' files name these. The other digests have none, since a file could overflow OpenSSL. */
static void oids_are_as_released(void **state)
{
    static const char *const in_order[] = {
        "256-128", "256-160", "256-224", "256-256",  "512-128",  "512-160",      "512-224",
        "512-256", "512-384", "512-512", "1024-384", "1024-512", "512-256-TREE", "512-512-TREE"};
    char oid[64], name[32];

    for (size_t number = 1; number <= COUNT_OF(in_order) + 1; number++) {
        (void)snprintf(oid, sizeof oid, "2.25.234335820884323475332606200621584800404.%zu", number);
        EVP_MD *digest = EVP_MD_fetch(library, oid, NULL);
        assert_int_equal(digest != NULL, number <= COUNT_OF(in_order));
        if (digest) {
            (void)snprintf(name, sizeof name, "SKEIN-%s", in_order[number - 1]);
            assert_string_equal(EVP_MD_get0_name(digest), name);
        }
        EVP_MD_free(digest);
    }
    ERR_clear_error();
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(outputs_are_as_released),
                                       cmocka_unit_test(oids_are_as_released)};
    return cmocka_run_group_tests(tests, load_seine, unload_seine);
}
