/* cmocka, seeded randomness and hex, for every test program. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

/* MinGW's gcc would check formats, cmocka's too, against Windows' old printf, which lacks %zu. */
#if defined(__MINGW32__) && !defined(__clang__)
#define __printf__ __gnu_printf__
#endif
#include <cmocka.h>

#include "impl/bytes.h"

enum {
    /* The exit status by which a test program tells meson that it could not run. */
    EXIT_SKIP = 77
};

/* The sequence starts from $SEINE_TEST_SEED, or from a fixed seed. */
uint64_t random_word(void);
size_t random_below(size_t bound);
void random_fill(uint8_t *out, size_t length);

/* `usual`, cut down by the factor $SEINE_TEST_SLOWDOWN under an emulator, but at least 1. */
size_t repetitions(size_t usual);

/* An empty value removes the environment variable. */
void set_variable(const char *name, const char *value);

/* Skips white space. Fails the test on other text, or if `room` is too small. */
size_t from_hex(uint8_t *out, size_t room, const char *hex);

/* Fails the test, naming the case, unless the two are equal. */
void expect_same(const void *actual, const void *expected, size_t length, const char *format, ...)
    __attribute__((format(__printf__, 4, 5)));
void expect_hex(const void *actual, size_t length, const char *expected, const char *label);
