#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Exactly two digits for each byte, in either case. */
bool hex_decode(uint8_t *bytes, const char *digits, size_t byte_count);

/*
 * Hex as tools print it: also a leading 0x, and white space or colons between bytes. `bytes` needs
 * room for half the text's length.
 */
bool hex_parse(uint8_t *bytes, size_t *length, const char *text);
