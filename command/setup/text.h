/* Strings that last until the program ends, which it soon does. */
#ifndef SEINE_SETUP_TEXT_H
#define SEINE_SETUP_TEXT_H

#include <stdbool.h>
#include <stddef.h>

enum {
    /* A file this long, not counting its block, is refused. */
    TEXT_FILE_LIMIT = 16 << 20,
    /* The spare room lets a file that was accepted be read again once it has a block. */
    TEXT_READ_LIMIT = TEXT_FILE_LIMIT + (1 << 20)
};

/* Takes over an allocation. Exits if it is NULL. */
void *keep_until_exit(void *allocation);

__attribute__((format(printf, 1, 2))) const char *text_format(const char *format, ...);
const char *text_between(const char *start, const char *end);

/* Reads to the end; the text stops at any zero byte. Returns NULL, with errno set, on failure. */
const char *text_read(int descriptor, size_t *length);

bool text_equal(const char *a, const char *b);
bool text_starts_with(const char *text, const char *start);
bool text_ends_with(const char *text, const char *end);

const char *text_after_byte_order_mark(const char *text);
const char *text_next_line(const char *line);

/* As text_next_line, but a line that ends in a backslash goes on, as it does for OpenSSL. */
const char *text_next_statement(const char *line);

/* Whether the first line is these words, apart from the white space around them. */
bool text_line_is(const char *text, const char *words);

/* The first line, without the white space around it. */
const char *text_trimmed_line(const char *text);

/* In lower case, without blanks or quotation marks. */
const char *text_normalized(const char *text);

#endif
