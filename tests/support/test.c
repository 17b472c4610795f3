#include "tests/support/test.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t number_from_environment(const char *name, uint64_t otherwise)
{
    const char *text = getenv(name);
    return text && *text ? strtoull(text, NULL, 0) : otherwise;
}

/* SplitMix64. */
uint64_t random_word(void)
{
    static uint64_t state;
    if (state == 0)
        state = number_from_environment("SEINE_TEST_SEED", 1);
    uint64_t x = state += 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

size_t random_below(size_t bound)
{
    return (size_t)(random_word() % bound);
}

void random_fill(uint8_t *out, size_t length)
{
    for (size_t done = 0; done < length; done += 8) {
        uint8_t bytes[8];
        store_le64(bytes, random_word());
        memcpy(out + done, bytes, min_size(8, length - done));
    }
}

size_t repetitions(size_t usual)
{
    const size_t slowdown = (size_t)number_from_environment("SEINE_TEST_SLOWDOWN", 1);
    return slowdown > 1 ? (usual + slowdown - 1) / slowdown : usual;
}

void set_variable(const char *name, const char *value)
{
#ifdef _WIN32
    assert_int_equal(_putenv_s(name, value), 0);
#else
    assert_int_equal(*value ? setenv(name, value, 1) : unsetenv(name), 0);
#endif
}

size_t from_hex(uint8_t *out, size_t room, const char *hex)
{
    size_t length = 0;
    while (*hex) {
        if (isspace((unsigned char)*hex)) {
            hex++;
            continue;
        }
        assert_true(isxdigit((unsigned char)hex[0]) && isxdigit((unsigned char)hex[1]));
        assert_true(length < room);
        out[length++] = (uint8_t)strtoul((const char[]){hex[0], hex[1], '\0'}, NULL, 16);
        hex += 2;
    }
    return length;
}

void expect_same(const void *actual, const void *expected, size_t length, const char *format, ...)
{
    const uint8_t *got = actual, *wanted = expected;
    if (length == 0 || memcmp(got, wanted, length) == 0)
        return;

    char label[256];
    size_t at = 0;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(label, sizeof label, format, arguments);
    va_end(arguments);
    while (got[at] == wanted[at])
        at++;
    fail_msg("%s: byte %zu of %zu is %02x, not %02x", label, at, length, got[at], wanted[at]);
}

void expect_hex(const void *actual, size_t length, const char *expected, const char *label)
{
    const size_t room = strlen(expected) / 2 + 1;
    uint8_t *bytes = test_malloc(room);
    assert_int_equal(from_hex(bytes, room, expected), length);
    expect_same(actual, bytes, length, "%s", label);
    test_free(bytes);
}
