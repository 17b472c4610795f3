/* TWINE for any CPU, one nibble at a time. */
#include "impl/twine/key_steps.h"

typedef unsigned nibble;
#include "impl/twine/rounds.h"

ALWAYS_INLINE void feed(const struct twine_schedule *schedule, size_t round,
                        nibble odd[TWINE_SLOTS], const nibble even[TWINE_SLOTS])
{
    UNROLLED
    for (size_t slot = 0; slot < TWINE_SLOTS; slot++)
        odd[slot] ^= twine_substitute(even[slot] ^ schedule->round_keys[round][slot]);
}

ALWAYS_INLINE nibble wear_key(const struct twine_schedule *schedule, size_t round, size_t slot,
                              nibble x)
{
    (void)schedule, (void)round, (void)slot;
    return x;
}

static void set_key(void *schedule, const uint8_t *key, size_t length)
{
    struct twine_schedule *self = schedule;
    const uint8_t *taps = length == 10 ? twine_key_taps80 : twine_key_taps128;
    /* Rotating the key state by four nibbles moves a window along this array. */
    uint8_t nibbles[32 + 4 * TWINE_ROUNDS] = {0}, *state = nibbles;

    for (size_t i = 0; i < length; i++) {
        state[2 * i] = key[i] >> 4;
        state[2 * i + 1] = key[i] & 15;
    }
    for (size_t round = 0; round < TWINE_ROUNDS; round++, state += 4) {
        UNROLLED
        for (size_t slot = 0; slot < TWINE_SLOTS; slot++)
            self->round_keys[round][slot] = state[taps[twine_slot_order[round % 4][slot]]];
        state[1] ^= twine_substitute(state[0]);
        state[4] ^= twine_substitute(state[16]);
        if (length == 16)
            state[23] ^= twine_substitute(state[30]);
        state[7] ^= twine_round_constants[round] >> 3;
        state[19] ^= twine_round_constants[round] & 7;
        UNROLLED
        for (size_t i = 0; i < 4; i++)
            state[2 * length + i] = state[(i + 1) % 4];
    }
}

NEVER_INLINE uint64_t crypt_block(const void *schedule, bool encrypting, uint64_t block)
{
    nibble high[TWINE_SLOTS], low[TWINE_SLOTS];
    UNROLLED
    for (size_t i = 0; i < TWINE_SLOTS; i++) {
        high[i] = block >> (8 * i + 4) & 15;
        low[i] = block >> 8 * i & 15;
    }
    if (encrypting)
        twine_rounds(schedule, true, high, low);
    else
        twine_rounds(schedule, false, high, low);
    block = 0;
    UNROLLED
    for (size_t i = 0; i < TWINE_SLOTS; i++)
        block |= (uint64_t)(high[i] << 4 | low[i]) << 8 * i;
    return block;
}

static void crypt_blocks(const void *schedule, bool encrypting, uint8_t *out, const uint8_t *in,
                         const uint8_t *mask, size_t blocks)
{
    for (size_t at = 0; at < blocks * TWINE_BLOCK; at += TWINE_BLOCK) {
        const uint64_t block = crypt_block(schedule, encrypting, load_le64(in + at));
        store_le64(out + at, block ^ (mask ? load_le64(mask + at) : 0));
    }
}

static void encrypt_blocks(const void *schedule, uint8_t *out, const uint8_t *in,
                           const uint8_t *mask, size_t blocks)
{
    crypt_blocks(schedule, true, out, in, mask, blocks);
}

static void decrypt_blocks(const void *schedule, uint8_t *out, const uint8_t *in,
                           const uint8_t *mask, size_t blocks)
{
    crypt_blocks(schedule, false, out, in, mask, blocks);
}

static void chain_blocks(const void *schedule, uint8_t *state, uint8_t *out, const uint8_t *in,
                         size_t blocks)
{
    uint64_t x = load_le64(state);
    for (size_t at = 0; at < blocks * TWINE_BLOCK; at += TWINE_BLOCK) {
        x = crypt_block(schedule, true, x ^ load_le64(in + at));
        if (out)
            store_le64(out + at, x);
    }
    store_le64(state, x);
}

const struct block_keying twine_portable_keying = {
    .constant_time = true, .stack = MEDIUM_STACK, .set_key = set_key};

const struct block_kernel twine_portable = {
    .name = "portable",
    .constant_time = true,
    .batch = 1,
    .cycles = 500,
    .stack = LARGE_STACK,
    .encrypt = encrypt_blocks,
    .decrypt = decrypt_blocks,
    .chain = chain_blocks,
};
