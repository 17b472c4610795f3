/* TWINE's expanded key. */
#pragma once

#include <stdint.h>

enum {
    TWINE_BLOCK = 8,
    TWINE_ROUNDS = 36,
    TWINE_SLOTS = 8,
};

struct twine_schedule {
    /* The S-box with each round-key nibble folded in, for the sliced kernels. Built on first use.
     */
    _Alignas(64) uint8_t tables[TWINE_ROUNDS][TWINE_SLOTS][16];
    /* One nibble to a byte, in the order of twine_slot_order. */
    uint8_t round_keys[TWINE_ROUNDS][TWINE_SLOTS];
};
