/* Twofish's key setup through the tables of q0 and q1. Its addresses depend on secrets. */
#include "impl/twofish/twofish.h"

enum {
    /* Inputs that go through a stage together. One alone leaves the CPU waiting for each load. */
    GROUP = 8
};

/* h before its MDS matrix, on byte `byte` of the inputs `first`, `first + step` and so on. */
ALWAYS_INLINE void keyed_sbox(size_t *x, size_t count, size_t first, size_t step, size_t byte,
                              const uint32_t list[4], size_t key_words)
{
    UNROLLED
    for (size_t i = 0; i < count; i++)
        x[i] = twofish_q[twofish_q_choice[key_words][byte]][first + i * step];
    UNROLLED
    for (size_t stage = key_words; stage > 0; stage--) {
        const size_t key_byte = (size_t)opaque64(list[stage - 1] >> 8 * byte & 0xff);
        UNROLLED
        for (size_t i = 0; i < count; i++)
            x[i] = (size_t)opaque64(twofish_q[twofish_q_choice[stage - 1][byte]][x[i] ^ key_byte]);
    }
}

/* products[y] = y times a column of the MDS matrix (4.2), from the products of y's nibbles. */
ALWAYS_INLINE void multiply_column(uint32_t products[256], size_t column)
{
    static const uint32_t columns[4] = {0xefef5b01, 0x015befef, 0xef01ef5b, 0x5bef015b};
    uint32_t nibbles[2][16] = {0}, power = columns[column];

    UNROLLED
    for (size_t bit = 0; bit < 8; bit++) {
        UNROLLED
        for (size_t y = 0; y < 16; y++)
            nibbles[bit / 4][y] ^= y >> bit % 4 & 1 ? power : 0;
        power = (power & 0x7f7f7f7f) << 1 ^ (power >> 7 & 0x01010101) * 0x69;
    }
    UNROLLED
    for (size_t y = 0; y < 256; y += 4) {
        const uint32_t *low = nibbles[0] + y % 16;
        const four_words four = (four_words){low[0], low[1], low[2], low[3]} ^ nibbles[1][y / 16];
        memcpy(products + y, &four, sizeof four);
    }
}

ALWAYS_INLINE void set_sized_key(struct twofish_schedule *schedule, const uint8_t *key,
                                 size_t key_words)
{
    uint32_t even[4], odd[4], sbox_key[4], h[TWOFISH_SUBKEYS] = {0}, products[256];
    size_t x[GROUP];

    for (size_t i = 0; i < key_words; i++) {
        even[i] = load_le32(key + 8 * i);
        odd[i] = load_le32(key + 8 * i + 4);
        sbox_key[i] = schedule->sbox_key[i];
    }
    UNROLLED
    for (size_t byte = 0; byte < 4; byte++) {
        multiply_column(products, byte);
        for (size_t first = 0; first < TWOFISH_SUBKEYS; first += GROUP) {
            keyed_sbox(x, GROUP / 2, first, 2, byte, even, key_words);
            keyed_sbox(x + GROUP / 2, GROUP / 2, first + 1, 2, byte, odd, key_words);
            UNROLLED
            for (size_t i = 0; i < GROUP; i++)
                h[first + i] ^= products[x[i / 2 + i % 2 * GROUP / 2]];
        }
        for (size_t first = 0; first < 256; first += GROUP) {
            keyed_sbox(x, GROUP, first, 1, byte, sbox_key, key_words);
            UNROLLED
            for (size_t i = 0; i < GROUP; i++)
                schedule->tables[byte][first + i] = products[x[i]];
        }
    }
    twofish_set_subkeys(schedule, h);
}

static void set_key(void *schedule, const uint8_t *key, size_t length)
{
    struct twofish_schedule *self = schedule;

    twofish_set_sbox_key(self, key, length);
    if (length == 16)
        set_sized_key(self, key, 2);
    else if (length == 24)
        set_sized_key(self, key, 3);
    else
        set_sized_key(self, key, 4);
    self->build_tables = NULL;
}

const struct block_keying twofish_tables_keying = {.stack = LARGE_STACK, .set_key = set_key};
