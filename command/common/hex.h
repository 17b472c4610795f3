#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Takes exactly two digits for each byte, in either case. */
bool hex_decode(uint8_t *bytes, const char *digits, size_t byte_count);

/*
 * Takes hex as tools print it, with any leading 0x, and white space or colons between bytes.
 * `bytes` needs room for half the text's length.
 */
bool hex_parse(uint8_t *bytes, size_t *length, const char *text);
