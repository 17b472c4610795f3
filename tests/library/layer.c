/* The layer's promises that neither front end can show: its wipes, and its failures to allocate. */
#include "library/layer/held.h"
#include "tests/robustness/heap.h"
#include "tests/support/test.h"

enum {
    LENGTH = 1024
};

static const uint8_t key[32] = {1}, iv[16];
static uint8_t text[LENGTH], sealed[LENGTH + MAX_GROWTH];
static struct keyed keyed;
static struct message message;
static size_t freed_blocks, copies_freed;

/* The text is one byte repeated, so any eight of them are a copy. */
static void search_for_text(const uint8_t *block, size_t size)
{
    freed_blocks++;
    for (size_t at = 0; at + 8 <= size; at++)
        copies_freed += memcmp(block + at, text, 8) == 0;
}

static void stop(void)
{
    message_end(&message);
    keyed_clear(&keyed);
    keyed = (struct keyed){0};
}

static void start(const char *name, const char *padding, bool encrypting)
{
    stop();
    assert_true(find_cipher(&keyed.facts, name));
    assert_int_equal(keyed_open(&keyed, &(struct keying){{key, sizeof key}, .padding = padding}),
                     ALL_WELL);
    assert_int_equal(message_start(&message, &keyed, (struct span){iv, sizeof iv}, encrypting),
                     ALL_WELL);
}

static size_t seal(const char *name, const char *padding)
{
    size_t length;

    start(name, padding, true);
    assert_int_equal(message_finish(&message, sealed, &length, text, LENGTH), ALL_WELL);
    return length;
}

static void a_failure_leaves_no_text_in_the_output(void **state)
{
    static const uint8_t zeros[LENGTH];
    uint8_t out[LENGTH];
    size_t length = seal("TWOFISH-256-GCM", NULL), written;

    sealed[length - 1] ^= 1;
    start("TWOFISH-256-GCM", NULL, false);
    assert_int_equal(message_finish(&message, out, &written, sealed, length), WRONG_TAG);
    assert_memory_equal(out, zeros, LENGTH);

    length = seal("TWOFISH-256-CBC", "none");
    start("TWOFISH-256-CBC", "pkcs7", false);
    assert_int_equal(message_finish(&message, out, &written, sealed, length), WRONG_PADDING);
    assert_memory_equal(out, zeros, LENGTH);
}

/* XTS holds all of the text, and CBC's buffer has an older block behind what it holds. */
static void held_text_is_wiped_as_it_grows_and_at_the_end(void **state)
{
    static const char *const names[] = {"TWOFISH-128-XTS", "TWOFISH-256-CBC"};

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct held held = {0};

        start(names[i], NULL, true);
        freed_blocks = copies_freed = 0;
        heap.before_free = search_for_text;
        for (size_t piece = 0; piece < 64; piece++)
            assert_int_equal(held_update(&held, &message, sealed, text, piece % 2 ? 1 : 15),
                             ALL_WELL);
        held_clear(&held);
        heap.before_free = NULL;
        assert_true(i == 0 ? freed_blocks > 1 : freed_blocks == 1);
        assert_int_equal(copies_freed, 0);
    }
}

static void without_memory_what_is_held_stays(void **state)
{
    for (int encrypting = 0; encrypting < 2; encrypting++) {
        struct held held = {0};

        start("TWOFISH-128-XTS", NULL, encrypting);
        assert_int_equal(held_update(&held, &message, sealed, text, 100), ALL_WELL);
        assert_int_equal(held_reserve(&held, &message, SIZE_MAX - 100), NO_MEMORY);
        heap.first_failure = heap.last_failure = heap.attempts + 1;
        assert_int_equal(held_update(&held, &message, sealed, text, LENGTH), NO_MEMORY);
        assert_int_equal(held.length, 100);
        assert_memory_equal(held.data, text, 100);
        held_clear(&held);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failure_leaves_no_text_in_the_output),
        cmocka_unit_test(held_text_is_wiped_as_it_grows_and_at_the_end),
        cmocka_unit_test(without_memory_what_is_held_stays),
    };

    if (!heap_install())
        return EXIT_SKIP;
    if (library_load() != ALL_WELL)
        return 1;
    memset(text, 't', sizeof text);
    message.keyed = &keyed;
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    stop();
    library_unload();
    return failures;
}
