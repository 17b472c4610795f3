/* Random keys and messages through Seine and the library named on the command line. */
#include <stdlib.h>

#include "bench/peers/peer.h"
#include "tests/support/evp.h"

enum {
    MOST_TEXT = 9000
};

static const struct peer *peer;

/* Lengths gather around block and batch boundaries. */
static size_t random_length(void)
{
    const size_t near = ((size_t)16 << random_below(7)) * random_below(9);
    return random_below(2) ? near + random_below(3) * random_below(17) : random_below(MOST_TEXT);
}

static bool peer_is(const char *name)
{
    return strcmp(peer->name, name) == 0;
}

static void vary_aead(struct work *work)
{
    if (work_is(work, NULL, "CCM")) {
        work->iv_length = 7 + random_below(7);
        work->tag_length = 4 + 2 * random_below(7);
    } else if (!strstr(work->mode, "SIV")) {
        const size_t most_for_ocb = work_is(work, "THREEFISH", NULL) ? 62 : 15;
        work->iv_length = 1 + random_below(work_is(work, NULL, "OCB") ? most_for_ocb : 128);
        work->tag_length = 12 + 4 * random_below(2);
    }
}

/* Returns whether the peer could do it. */
static bool compare_cipher(const char *name, size_t turn)
{
    static uint8_t plaintext[MOST_TEXT], expected[MOST_TEXT + 16], aad[70000];
    uint8_t key[128], iv[128], tweak[16];
    struct work work = work_named(name);
    const size_t block = work_is(&work, "THREEFISH", NULL) ? work.bits / 8 : 16;
    size_t length = random_length(), aad_length = 0;

    if (work.tag_length > 0 && turn > 0) {
        vary_aead(&work);
        /* Past 65,279 bytes, CCM writes the length another way, which Botan lacks. */
        aad_length = turn == 1 && work.bits == 128 && !peer_is("Botan") ? 65279 + random_below(3)
                                                                        : random_length();
    }
    if (block > 16 && turn % 2)
        work.tweak = tweak;
    if (work_is(&work, NULL, "ECB") || work_is(&work, NULL, "CBC"))
        length -= length % block;
    else if (work_is(&work, NULL, "XTS") || work_is(&work, NULL, "CBC-CTS"))
        length += length <= block ? block + 1 : 0;
    else if (strchr(work.mode, '8'))
        length %= 700;
    /* Crypto++ 8.7 crashes on some lengths that need stealing. */
    if (work_is(&work, NULL, "XTS") && peer_is("Crypto++"))
        length -= length % block;

    /* A peer's message keeps its length, so key wrap has a test of its own. */
    void *handle = strstr(work.mode, "WRAP") ? NULL : peer->open(&work);
    if (!handle)
        return false;
    random_fill(key, sizeof key);
    random_fill(iv, sizeof iv);
    random_fill(tweak, sizeof tweak);
    random_fill(aad, aad_length);
    random_fill(plaintext, length);
    memcpy(expected, plaintext, length);
    peer->set_key(handle, key);
    peer->message(handle,
                  &(struct packet){iv, aad, aad_length, expected, length, expected + length});
    peer->close(handle);

    struct message message = {
        name,
        key,
        work.iv_length ? iv : NULL,
        aad,
        work.key_length,
        work.iv_length,
        aad_length,
        .tag_length = work.tag_length,
        .params = work.tweak ? PARAMS(OCTETS("tweak", tweak, sizeof tweak))
                             : PARAMS(TEXT("cts_mode", "CS3")),
    };
    expect_ciphertext(&message, plaintext, length, expected, length + work.tag_length);
    return true;
}

/* A digest, or with a key a MAC. */
static bool compare_tag(const char *name, bool is_keyed)
{
    const struct work work = work_named(name);
    const size_t length = random_length();
    uint8_t key[128], text[MOST_TEXT], expected[128], actual[128];
    void *handle = peer->open(&work);

    if (!handle)
        return false;
    random_fill(key, sizeof key);
    random_fill(text, length);
    peer->set_key(handle, key);
    peer->message(handle, &(struct packet){.text = text, .length = length, .tag = expected});
    peer->close(handle);

    const size_t size = is_keyed ? work.iv_length /* a block */ : strtoul(work.mode, NULL, 10) / 8;
    if (is_keyed)
        mac_of(name, PARAMS(OCTETS("key", key, work.key_length)), text, length, actual, size);
    else
        digest_of(name, NULL, text, length, actual, size);
    expect_same(actual, expected, size, "%s of %zu bytes", name, length);
    return true;
}

static void compare_all(void)
{
    static const int operations[] = {OSSL_OP_CIPHER, OSSL_OP_DIGEST, OSSL_OP_MAC};
    size_t algorithms_compared = 0;
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        for (const char *const *name = algorithm_names(operations[i]); *name; name++) {
            bool compared = false;
            for (size_t turn = 0; turn < repetitions(12); turn++)
                compared |= i == 0 ? compare_cipher(*name, turn)
                                   : compare_tag(*name, operations[i] == OSSL_OP_MAC);
            algorithms_compared += compared;
        }
    }
    print_message("%zu algorithms agree with %s\n", algorithms_compared, peer->name);
    assert_true(algorithms_compared >= 24);
}

static void agrees_at_every_level(void **state)
{
    at_every_level(compare_all);
}

/* OCB keeps only the first few multiples of its key's L, and a long message needs more. */
static void long_ocb_messages_agree(void **state)
{
    static const char *const names[] = {"TWOFISH-256-OCB", "THREEFISH-512-OCB"};
    static uint8_t key[64], iv[12];
    size_t compared = 0;

    for (size_t i = 0; i < COUNT_OF(names) && repetitions(2) > 1; i++) {
        const struct work work = work_named(names[i]);
        const size_t length = (size_t)(i == 0 ? 16 : 64) * ((1 << 14) + 70) + 5;
        void *handle = peer->open(&work);
        if (!handle)
            continue;
        uint8_t *plaintext = test_calloc(1, length), *expected = test_calloc(1, length + 16);
        random_fill(key, sizeof key);
        peer->set_key(handle, key);
        peer->message(handle,
                      &(struct packet){iv, plaintext, length, expected, length, expected + length});
        peer->close(handle);
        struct message message = {names[i],        key,       iv,     plaintext,
                                  work.key_length, sizeof iv, length, .tag_length = 16};
        expect_ciphertext(&message, plaintext, length, expected, length + 16);
        test_free(plaintext);
        test_free(expected);
        compared++;
    }
    if (compared == 0)
        skip();
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_at_every_level),
                                       cmocka_unit_test(long_ocb_messages_agree)};
    for (size_t i = 0; argc == 2 && library_peers[i]; i++)
        if (strcmp(library_peers[i]->name, argv[1]) == 0)
            peer = library_peers[i];
    return peer ? cmocka_run_group_tests(tests, load_seine, unload_seine) : EXIT_SKIP;
}
