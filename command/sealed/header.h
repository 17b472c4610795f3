/* The header of a Seine file. docs/file-format.md is the specification. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MIN_COST = 10,
    MAX_COST = 20,
    KEY_FILE_COST = 0,
};

enum file_cipher {
    FILE_TWOFISH = 1,
    FILE_THREEFISH = 2,
};

struct header {
    uint8_t magic[8];
    uint8_t cipher, cost, zeros[6];
    uint8_t salt[32];
    uint8_t check[32];
};
_Static_assert(sizeof(struct header) == 80, "the structure is the header's bytes");

/* Lacks the salt and the check value. */
struct header header_new(enum file_cipher cipher, unsigned cost);

/* Whether a valid header's random bytes show that the file was decoded as text, and saved again. */
bool header_was_reencoded(const struct header *header);

/* What is wrong with a header of which `length` bytes could be read, or NULL. */
const char *header_problem(const struct header *header, size_t length);
