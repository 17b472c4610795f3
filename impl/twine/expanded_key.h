/* TWINE's expanded key. */
#pragma once

#include <stdint.h>

enum {
    TWINE_BLOCK = 8,
    TWINE_ROUNDS = 36,
    TWINE_SLOTS = 8,
};

struct twine_schedule {
    /* These three are built on first use: see keyed_sboxes.h and avx512.c. */
    _Alignas(64) uint8_t tables[TWINE_ROUNDS][TWINE_SLOTS][16];
    uint32_t key_changes[TWINE_ROUNDS][TWINE_SLOTS], outer_keys[2][TWINE_SLOTS];
    /* One nibble to a byte, in the order of twine_slot_order. */
    uint8_t round_keys[TWINE_ROUNDS][TWINE_SLOTS];
};
