/* Cuts and joins the lines of a file. The results are never freed, since the program soon ends. */
#pragma once

#include "command/common/text.h"

PRINTF(1) const char *formatted(const char *format, ...);
const char *between(const char *start, const char *end);

/* The text with its control characters and no-break spaces spelt out. */
const char *shown(const char *text);

/* False if either is NULL. */
bool is_same(const char *a, const char *b);
bool starts_with(const char *text, const char *start);

const char *after_byte_order_mark(const char *text);
const char *next_line(const char *line);

/* As next_line, but a line that ends in a backslash goes on, as it does for OpenSSL. */
const char *next_statement(const char *line);

/* The first line, without the white space around it. */
const char *trimmed_line(const char *text);
