/* Builds a string in the caller's buffer, and drops what does not fit. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#include "os/format.h"

#define PRINTF(index) OS_FORMAT(index, (index) + 1)
#define UTF8_MARK "\xef\xbb\xbf"

struct text {
    char *data; /* always ends with NUL */
    size_t length, room;
};

struct text text_in(char *buffer, size_t size);

void text_add_bytes(struct text *text, const char *bytes, size_t length);
void text_add(struct text *text, const char *string);
PRINTF(2) void text_print(struct text *text, const char *format, ...);
OS_FORMAT(2, 0) void text_print_list(struct text *text, const char *format, va_list arguments);

/* These two ignore the case of ASCII letters. The first moves past the word if it is there. */
bool skip_word(const char **string, const char *word);
bool is_word(const char *string, const char *word);
