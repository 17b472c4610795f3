/* Finds the characters that a terminal would obey, in text that arrives in parts. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The caller zeroes this before the first part. */
struct control_scan {
    uint8_t previous;
    unsigned continuations; /* that the current UTF-8 character still lacks */
};

/* Tabs and line ends do not count. */
bool has_controls(struct control_scan *scan, const uint8_t *text, size_t length);
