/* Skein vectors from the designers, Botan and BouncyCastle, in $SEINE_VECTORS if it is there. */
#include <stdlib.h>

#include "tests/support/evp.h"
#include "tests/support/records.h"

struct hex_block {
    uint8_t bytes[8192];
    size_t length;
};

/* One case of the designers' file. */
struct golden {
    unsigned long state_bits, output_bits, message_bits;
    uint64_t leaf, fanout, height;
    struct hex_block message, key, result;
};

static unsigned long number_after(const char *line, const char *marker, int base)
{
    const char *found = strstr(line, marker);
    return found ? strtoul(found + strlen(marker), NULL, base) : 0;
}

/* Through the MAC, and if there is no key, through the XOF and any fixed-size digest too. */
static void check_golden(struct golden *golden)
{
    const struct hex_block *message = &golden->message;
    uint64_t size = golden->output_bits / 8, final_bits = golden->message_bits % 8;
    OSSL_PARAM params[7] = {OCTETS("key", golden->key.bytes, golden->key.length),
                            OSSL_PARAM_uint64("size", &size)};
    OSSL_PARAM *next = params + 2;
    uint8_t out[512];
    char name[40];

    assert_int_equal(golden->result.length, size);
    assert_int_equal(message->length, (golden->message_bits + 7) / 8);
    if (final_bits)
        *next++ = OSSL_PARAM_construct_uint64("final-bits", &final_bits);
    if (golden->height) {
        *next++ = OSSL_PARAM_construct_uint64("tree-leaf", &golden->leaf);
        *next++ = OSSL_PARAM_construct_uint64("tree-fanout", &golden->fanout);
        *next++ = OSSL_PARAM_construct_uint64("tree-height", &golden->height);
    }
    (void)snprintf(name, sizeof name, "SKEIN-%lu-MAC", golden->state_bits);
    mac_of(name, params, message->bytes, message->length, out, size);
    expect_same(out, golden->result.bytes, size, "%s of %lu bits", name, golden->message_bits);
    if (golden->key.length > 0)
        return;

    params[1].key = "outlen";
    (void)snprintf(name, sizeof name, "SKEIN-%lu-XOF", golden->state_bits);
    digest_of(name, params + 1, message->bytes, message->length, out, size);
    expect_same(out, golden->result.bytes, size, "%s of %lu bits", name, golden->message_bits);
    if (golden->output_bits == golden->state_bits) {
        (void)snprintf(name, sizeof name, "SKEIN%lu", golden->state_bits);
        digest_of(name, params + 2, message->bytes, message->length, out, size);
        expect_same(out, golden->result.bytes, size, "%s of %lu bits", name, golden->message_bits);
    }
}

static void check_designers(void)
{
    FILE *file = open_under("SEINE_VECTORS", "skein/skein_golden_kat.txt");
    static struct golden golden;
    struct hex_block *block = &golden.message;
    char line[256];
    size_t count = 0;

    while (fgets(line, sizeof line, file)) {
        if (line[0] == ':') {
            golden = (struct golden){
                number_after(line, "Skein-", 10),   number_after(line + 1, ":", 10),
                number_after(line, "msgLen =", 10), number_after(line, "leaf=", 16),
                number_after(line, "node=", 16),    .height = number_after(line, "maxLevels=", 16),
            };
        } else if (line[0] == 'M' || line[0] == 'R') {
            block = line[0] == 'R'   ? &golden.result
                    : line[1] == 'A' ? &golden.key
                                     : &golden.message;
        } else if (line[0] == '-' && golden.result.length > 0) {
            check_golden(&golden);
            golden.result.length = 0;
            count++;
        } else if (line[0] == ' ' && !strchr(line, '(')) {
            block->length +=
                from_hex(block->bytes + block->length, sizeof block->bytes - block->length, line);
        }
    }
    (void)fclose(file);
    assert_int_equal(count, 491);
}

static void check_botan(void)
{
    struct records records = {.file = open_under("SEINE_VECTORS", "botan/hash_skein.vec")};
    while (next_record(&records)) {
        const struct field *in = bytes_of(&records, "In"), *expected = bytes_of(&records, "Out");
        const char *custom = strstr(records.section, ",Test") ? "Test" : "";
        uint8_t out[64];
        char name[40];

        (void)snprintf(name, sizeof name, "SKEIN512-%zu", 8 * expected->length);
        digest_of(name, PARAMS(OCTETS("custom", custom, strlen(custom))), in->bytes, in->length,
                  out, expected->length);
        expect_same(out, expected->bytes, expected->length, "%s", records.section);
    }
    assert_true(records.count > 1000);
}

static void check_bouncycastle(void)
{
    struct records records = {.file = open_under("SEINE_VECTORS", "bouncycastle/skein.txt")};
    while (next_record(&records)) {
        const char *name = text_of(&records, "Algorithm");
        const struct field *in = bytes_of(&records, "Message"),
                           *expected = bytes_of(&records, "Output");
        const struct field *key = bytes_of(&records, "Key"), *id = bytes_of(&records, "KeyId");
        const OSSL_PARAM key_param = OCTETS("key", key->bytes, key->length);
        const unsigned long bits = number_after(name, "Mac-", 10);
        uint8_t out[128];
        char mac[40];

        /* HMAC cannot use a digest of more than 64 bytes. */
        if (strcmp(name, "HMAC-Skein-1024-1024") == 0)
            continue;
        (void)snprintf(mac, sizeof mac, "Skein-MAC-%lu-%lu", bits, bits);
        if (bits)
            mac_of(mac,
                   PARAMS(key_param, NUMBER("size", expected->length),
                          OCTETS("key-id", id->bytes, id->length)),
                   in->bytes, in->length, out, expected->length);
        else if (key->bytes)
            mac_of("HMAC", PARAMS(key_param, TEXT("digest", name + strlen("HMAC-"))), in->bytes,
                   in->length, out, expected->length);
        else
            digest_of(name, NULL, in->bytes, in->length, out, expected->length);
        expect_same(out, expected->bytes, expected->length, "%s", name);
    }
    assert_int_equal(records.count, 53);
}

static void designers_cases(void **state)
{
    at_every_level(check_designers);
}

static void botan_cases(void **state)
{
    at_every_level(check_botan);
}

static void bouncycastle_cases(void **state)
{
    at_every_level(check_bouncycastle);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(designers_cases),
        cmocka_unit_test(botan_cases),
        cmocka_unit_test(bouncycastle_cases),
    };
    return has_published_vectors() ? cmocka_run_group_tests(tests, load_seine, unload_seine)
                                   : EXIT_SKIP;
}
