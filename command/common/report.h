/*
 * Messages, each one line: "seine: FILE: text". The file may be NULL. It is quoted here, and any
 * other text of the user's must go through quoted().
 *
 * The calls that end the process remove the draft of the output, and any thread may make them.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "command/common/quote.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* `command` is as the user would type it, such as "seine raw". */
void report_start(const char *command, bool like_sha512sum);

PRINTF(2) void complain(const char *file, const char *format, ...);

/* Exits with 1, for a fault in the data or the system. */
PRINTF(2) _Noreturn void fail(const char *file, const char *format, ...);

/* Exits with 2, or skeinsum's 1, for a command line that asks for what cannot be done. */
PRINTF(2) _Noreturn void refuse(const char *file, const char *format, ...);

/* Refuses, and points to --help. */
PRINTF(1) _Noreturn void refuse_usage(const char *format, ...);

/* Why libcrypto's last call failed. */
const char *libcrypto_reason(void);

/* Fails with libcrypto's reason. It is for calls that no input should make fail. */
void require(bool succeeded);

/* These fail rather than return NULL. The first gives zeros. */
__attribute__((returns_nonnull)) void *allocate(size_t count, size_t size);
__attribute__((returns_nonnull)) void *duplicate(const void *data, size_t size);
__attribute__((returns_nonnull)) char *duplicate_string(const char *string);

/* Makes room for one more in an array that may start as NULL. */
__attribute__((returns_nonnull)) void *grow(void *array, size_t count, size_t size);

/* Fails unless all that was printed has reached standard output. */
void close_standard_output(void);
