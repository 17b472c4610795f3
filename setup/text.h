/* Strings that last until the program ends, which it soon does. */
#ifndef SEINE_SETUP_TEXT_H
#define SEINE_SETUP_TEXT_H

#include <stdbool.h>
#include <stddef.h>

/* Takes over an allocation. Exits if it is NULL. */
void *keep(void *allocation);

__attribute__((format(printf, 1, 2))) const char *text_format(const char *format, ...);
const char *text_between(const char *start, const char *end);

/* Reads to the end; the text stops at any zero byte. Returns NULL, with errno set, on failure. */
const char *text_read(int descriptor, size_t *length);

bool text_equal(const char *a, const char *b);
bool text_starts_with(const char *text, const char *start);

const char *text_next_line(const char *line);

/* The first line, without the white space around it. */
const char *text_trimmed_line(const char *text);

/* In lower case, without blanks or quotation marks. */
const char *text_folded(const char *text);

#endif
