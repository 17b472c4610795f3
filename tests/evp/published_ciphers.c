/* Cipher vectors and real files from other people, in the folder $SEINE_VECTORS if it is there. */
#include "tests/support/evp.h"
#include "tests/support/records.h"

static struct records open_vectors(const char *path)
{
    return (struct records){.file = open_under("SEINE_VECTORS", path),
                            .fields_carry_over = strstr(path, "botan/")};
}

/* The name stays valid until the next call. */
static struct message message_for(const char *cipher, const char *mode, const struct field *key,
                                  const struct field *iv)
{
    static char name[64];
    const size_t bits = key->length * (strcmp(mode, "XTS") == 0 ? 4 : 8);
    (void)snprintf(name, sizeof name, "%.*s-%zu-%s", (int)strcspn(cipher, "-/"), cipher, bits,
                   mode);
    return (struct message){name, key->bytes, iv ? iv->bytes : NULL, .key_length = key->length,
                            .iv_length = iv ? iv->length : 0};
}

static void expect_fields(struct message *message, const struct field *plaintext,
                          const struct field *ciphertext)
{
    assert_true(plaintext->bytes && ciphertext->bytes);
    expect_ciphertext(message, plaintext->bytes, plaintext->length, ciphertext->bytes,
                      ciphertext->length);
}

static void check_twofish_known_answers(void)
{
    static const char *const paths[] = {"twofish/ecb_tbl.txt", "twofish/ecb_vk.txt",
                                        "twofish/ecb_vt.txt"};
    size_t total = 0;
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        struct records records = open_vectors(paths[i]);
        while (next_record(&records)) {
            struct message message = message_for("Twofish", "ECB", bytes_of(&records, "KEY"), NULL);
            expect_fields(&message, bytes_of(&records, "PT"), bytes_of(&records, "CT"));
        }
        total += records.count;
    }
    assert_int_equal(total, 1107);
}

static void check_monte_carlo_record(struct records *records, const char *mode, bool encrypting)
{
    const struct field *iv = bytes_of(records, "IV");
    const struct message message = message_for("Twofish", mode, bytes_of(records, "KEY"), iv);
    EVP_CIPHER_CTX *context = start_message(&message, encrypting, 0);
    uint8_t in[16], out[16], previous[16];
    int written;

    memcpy(in, bytes_of(records, encrypting ? "PT" : "CT")->bytes, 16);
    memcpy(out, iv->bytes ? iv->bytes : in, 16);
    for (int i = 0; i < 10000; i++) {
        memcpy(previous, out, 16);
        assert_true(EVP_CipherUpdate(context, out, &written, in, 16));
        memcpy(in, iv->bytes && encrypting ? previous : out, 16);
    }
    expect_hex(out, 16, text_of(records, encrypting ? "CT" : "PT"), message.name);
    EVP_CIPHER_CTX_free(context);
}

static void twofish_monte_carlo(void **state)
{
    static const char *const paths[] = {"twofish/ecb_d_m.txt", "twofish/ecb_e_m.txt",
                                        "twofish/cbc_d_m.txt", "twofish/cbc_e_m.txt"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        struct records records = open_vectors(paths[i]);
        while (next_record(&records))
            if (records.count % 400 < repetitions(400))
                check_monte_carlo_record(&records, i < 2 ? "ECB" : "CBC", i % 2);
        assert_int_equal(records.count, 1200);
    }
}

/* Returns the number of cases run. */
static size_t check_botan_file(const char *path, const char *mode)
{
    struct records records = open_vectors(path);
    size_t count = 0;

    while (next_record(&records)) {
        const struct field *tweak = bytes_of(&records, "Tweak"), *aad = bytes_of(&records, "AD");
        const struct field *in = bytes_of(&records, "In"), *out = bytes_of(&records, "Out");
        if (strcmp(records.section, "Threefish-512/XTS") == 0)
            continue;
        struct message message = message_for(records.section, mode, bytes_of(&records, "Key"),
                                             bytes_of(&records, "Nonce"));
        const OSSL_PARAM *params = PARAMS(OCTETS("tweak", tweak->bytes, tweak->length));
        message.params = tweak->length > 0 ? params : NULL;
        message.aad = aad->bytes;
        message.aad_length = aad->length;
        message.tag_length = out->length - in->length;
        expect_fields(&message, in, out);
        count++;
    }
    return count;
}

static void check_botan(void)
{
    struct records records = open_vectors("botan/mac_cmac.vec");
    uint8_t tag[64];

    assert_int_equal(check_botan_file("botan/block_twofish.vec", "ECB"), 723);
    assert_int_equal(check_botan_file("botan/block_threefish.vec", "ECB"), 5);
    assert_true(check_botan_file("botan/modes_xts.vec", "XTS") > 100);
    assert_int_equal(check_botan_file("botan/aead_eax.vec", "EAX"), 34);
    while (next_record(&records)) {
        const struct field *key = bytes_of(&records, "Key"), *in = bytes_of(&records, "In");
        mac_of("THREEFISH-512-CMAC", PARAMS(OCTETS("key", key->bytes, key->length)), in->bytes,
               in->length, tag, sizeof tag);
        expect_hex(tag, sizeof tag, text_of(&records, "Out"), "CMAC");
    }
    assert_true(records.count > 0);
}

static void check_bouncycastle_mode(struct records *records)
{
    const char *cipher = text_of(records, "Cipher"), *mode = text_of(records, "Mode");
    const struct field *key = bytes_of(records, "Key"), *in = bytes_of(records, "Plaintext");
    const struct field *out = bytes_of(records, "Ciphertext"), *tag = bytes_of(records, "Tag");
    const bool steals = strcmp(mode, "CBC-CS3") == 0, is_twofish = strcmp(cipher, "Twofish") == 0;
    struct message message =
        message_for(cipher, steals ? "CBC-CTS" : mode, key, bytes_of(records, "IV"));
    const OSSL_PARAM *cs3 = PARAMS(TEXT("cts_mode", "CS3"));
    uint8_t plaintext[1024], expected[1024];

    if (strcmp(mode, "CMAC") == 0) {
        mac_of(message.name, PARAMS(OCTETS("key", key->bytes, key->length)), in->bytes, in->length,
               expected, tag->length);
        expect_same(expected, tag->bytes, tag->length, "%s", message.name);
        return;
    }
    if (steals && !is_twofish)
        return;
    message.params = steals ? cs3 : NULL;
    message.padded = field_is(records, "Padding", "PKCS7");
    message.tag_length = tag->length;
    /* Threefish never pads, so the test does. */
    memset(plaintext, (int)(out->length - in->length), out->length);
    memcpy(plaintext, in->bytes, in->length);
    memcpy(expected, out->bytes, out->length);
    if (tag->bytes)
        memcpy(expected + out->length, tag->bytes, tag->length);
    expect_ciphertext(&message, plaintext, is_twofish ? in->length : out->length, expected,
                      out->length + tag->length);
}

static void check_single_blocks(const char *path, size_t count)
{
    struct records records = open_vectors(path);
    while (next_record(&records)) {
        const struct field *tweak = bytes_of(&records, "Tweak");
        const OSSL_PARAM *params = PARAMS(OCTETS("tweak", tweak->bytes, tweak->length));
        struct message message =
            message_for(text_of(&records, "Cipher"), "ECB", bytes_of(&records, "Key"), NULL);
        message.params = tweak->bytes ? params : NULL;
        expect_fields(&message, bytes_of(&records, "Plaintext"), bytes_of(&records, "Ciphertext"));
    }
    assert_int_equal(records.count, count);
}

static void check_bouncycastle_and_twine(void)
{
    struct records records = open_vectors("bouncycastle/modes.txt");
    while (next_record(&records))
        check_bouncycastle_mode(&records);
    assert_int_equal(records.count, 42);
    check_single_blocks("bouncycastle/threefish_block.txt", 6);
    check_single_blocks("twine/twine.txt", 10);
}

static void check_mcrypt(void)
{
    struct records records = open_vectors("mcrypt/twofish_generated.txt");
    while (next_record(&records)) {
        uint8_t key[32] = {0};
        const struct field padded = {.bytes = key, .length = number_of(&records, "PaddedKeyBytes")};
        from_hex(key, sizeof key, text_of(&records, "Key"));
        struct message message =
            message_for("Twofish", text_of(&records, "Mode"), &padded, bytes_of(&records, "IV"));
        expect_fields(&message, bytes_of(&records, "Plaintext"), bytes_of(&records, "Ciphertext"));
    }
    assert_int_equal(records.count, 42);
}

/* Each line is a name and then key=, iv=, in= and out= in hex. */
static void check_linux_lrw(void)
{
    FILE *file = open_under("SEINE_VECTORS", "linux/lrw.txt");
    char line[4096], name[32], hex[4][1025];
    uint8_t key[48], iv[16], in[512], out[512];
    size_t count = 0;

    while (fgets(line, sizeof line, file)) {
        if (sscanf(line, "%31s key=%96s iv=%32s in=%1024s out=%1024s", name, hex[0], hex[1], hex[2],
                   hex[3]) != 5)
            continue;
        struct message message = {name, key, iv, .key_length = from_hex(key, sizeof key, hex[0]),
                                  .iv_length = from_hex(iv, sizeof iv, hex[1])};
        expect_ciphertext(&message, in, from_hex(in, sizeof in, hex[2]), out,
                          from_hex(out, sizeof out, hex[3]));
        count++;
    }
    (void)fclose(file);
    assert_int_equal(count, 8);
}

/* KeePass, Password Safe and TrueCrypt. */
static void check_real_files(void)
{
    struct records records = open_vectors("real/keys.txt");
    while (next_record(&records)) {
        struct message message = message_for("Twofish", text_of(&records, "Mode"),
                                             bytes_of(&records, "Key"), bytes_of(&records, "IV"));
        const size_t length = number_of(&records, "Length");
        uint8_t text[4096], digest[32];
        char path[256];

        (void)snprintf(path, sizeof path, "real/%s", text_of(&records, "File"));
        FILE *file = open_under("SEINE_VECTORS", path);
        assert_int_equal(fseek(file, (long)number_of(&records, "Offset"), SEEK_SET), 0);
        assert_int_equal(fread(text, 1, min_size(length, sizeof text), file), length);
        (void)fclose(file);
        assert_int_equal(run_message(&message, false, text, text, length), length);
        digest_of("SHA256", NULL, text, length, digest, sizeof digest);
        expect_hex(digest, sizeof digest, text_of(&records, "PlaintextSHA256"), path);
    }
    assert_int_equal(records.count, 5);
}

static void check_all(void)
{
    check_twofish_known_answers();
    check_botan();
    check_bouncycastle_and_twine();
    check_mcrypt();
    check_linux_lrw();
    check_real_files();
}

static void vectors_and_files(void **state)
{
    at_every_level(check_all);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(twofish_monte_carlo),
        cmocka_unit_test(vectors_and_files),
    };
    return has_published_vectors() ? cmocka_run_group_tests(tests, load_seine, unload_seine)
                                   : EXIT_SKIP;
}
