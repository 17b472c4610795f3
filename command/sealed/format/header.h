/* The header of a Seine file. */
#pragma once

#include "command/sealed/format/layout.h"

enum {
    MIN_COST = 10,
    MAX_COST = 20,
    KEY_FILE_COST = 0,
    CHECK_BYTES = 32,
};

enum file_cipher {
    FILE_TWOFISH = 1,
    FILE_THREEFISH = 2,
};

struct header {
    uint8_t magic[8];
    uint8_t cipher, cost, zeros[6];
    uint8_t salt[32];
    uint8_t check[CHECK_BYTES];
};
_Static_assert(sizeof(struct header) == HEADER_BYTES, "the structure is the header's bytes");

enum header_fault {
    HEADER_IS_VALID,
    HEADER_IS_EMPTY,
    HEADER_IS_NEWER,
    HEADER_IS_IN_UTF16,
    HEADER_HAS_OTHER_LINE_END,
    HEADER_HAS_BYTE_ORDER_MARK,
    HEADER_IS_FOREIGN,
    HEADER_IS_CUT_SHORT,
    HEADER_HAS_WRONG_CIPHER,
    HEADER_HAS_WRONG_COST,
    HEADER_HAS_WRONG_ZEROS,
};

/* The result's salt and check value are zeros. */
struct header header_new(enum file_cipher cipher, unsigned cost);

/* `length` is how many of the header's bytes could be read. */
enum header_fault header_fault(const struct header *header, size_t length);

/* Whether a valid header's random bytes show that the file was decoded as text, and saved again. */
bool header_was_reencoded(const struct header *header);
