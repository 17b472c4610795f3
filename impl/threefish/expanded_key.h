/* Threefish's expanded key. */
#pragma once

#include "impl/bytes.h"

enum {
    THREEFISH_MAX_WORDS = 16,
    THREEFISH_MAX_SUBKEYS = 21,
};

struct threefish_schedule {
    size_t words;
    uint64_t key[THREEFISH_MAX_WORDS];
    /* Subkey s starts at s * words. The tweak is already added in. */
    uint64_t subkeys[THREEFISH_MAX_SUBKEYS * THREEFISH_MAX_WORDS];
};
