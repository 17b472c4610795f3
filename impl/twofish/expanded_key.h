/* Twofish's expanded key. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    TWOFISH_BLOCK = 16,
    TWOFISH_ROUNDS = 16,
    TWOFISH_MAX_KEY = 32,
    /* Where the groups of subkeys start, after the four for the input. */
    TWOFISH_OUTPUT_KEYS = 4,
    TWOFISH_ROUND_KEYS = 8,
    TWOFISH_SUBKEYS = 40,
};

struct twofish_schedule {
    /* A plan has one serial kernel, which builds its own member when it first runs. */
    union {
        _Alignas(64) uint32_t tables[4][256]; /* S-box and MDS column in one */
        uint64_t transposed_key[5];           /* what portable.c adds after each stage of h */
    };
    /* The keyed S-boxes, scaled as planes.h allows. Only a vector key setup fills them. */
    uint8_t sboxes[4][256];
    /* The same as 16-byte rows for PSHUFB: see look_up_pshufb.h. Built on first use. */
    uint8_t rows[16][4][16];

    uint32_t subkeys[TWOFISH_SUBKEYS];
    uint32_t sbox_key[4]; /* the paper's vector S */
    size_t key_words;     /* the paper's k: 2, 3 or 4 */
    /* Left by the key setup, to build `tables` with the same instruction set. NULL if it has. */
    void (*build_tables)(struct twofish_schedule *schedule);
};
