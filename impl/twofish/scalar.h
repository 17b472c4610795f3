/*
 * Twofish on 32-bit words, for kernels that differ only in how they compute g.
 * The including file defines g_pair(), and first MOST_WAYS: 1, 2 or 4 blocks side by side.
 */
#pragma once

#include "impl/twofish/twofish.h"

/* t[0] = g(r0) and t[1] = g(ROL(r1, 8)). */
ALWAYS_INLINE void g_pair(const struct twofish_schedule *schedule, uint32_t t[2], uint32_t r0,
                          uint32_t r1);

/* Feeds the half `from` into the half `to`. */
ALWAYS_INLINE void feistel_round(const struct twofish_schedule *schedule, bool encrypting,
                                 size_t turn, const uint32_t from[2], uint32_t to[2])
{
    const uint32_t *subkeys = round_keys(schedule, encrypting, turn);
    uint32_t t[2];
    g_pair(schedule, t, from[0], from[1]);
    const uint32_t f0 = t[0] + subkeys[0] + t[1];
    const uint32_t f1 = t[0] + subkeys[1] + 2 * t[1];
    to[0] = encrypting ? rotl32(to[0] ^ f0, 31) : rotl32(to[0], 1) ^ f0;
    to[1] = encrypting ? rotl32(to[1], 1) ^ f1 : rotl32(to[1] ^ f1, 31);
}

/* The whole cipher on `ways` blocks side by side, which hides the latency of g. */
ALWAYS_INLINE void crypt_words(const struct twofish_schedule *schedule, bool encrypting,
                               uint32_t x[][4], size_t ways)
{
    const uint32_t *first = input_keys(schedule, encrypting);
    const uint32_t *last = input_keys(schedule, !encrypting);

    UNROLLED
    for (size_t i = 0; i < 4 * ways; i++)
        x[i / 4][i % 4] ^= first[i % 4];
    for (size_t i = 0; i < TWOFISH_ROUNDS; i += 2) {
        UNROLLED
        for (size_t way = 0; way < ways; way++)
            feistel_round(schedule, encrypting, i, x[way], x[way] + 2);
        UNROLLED
        for (size_t way = 0; way < ways; way++)
            feistel_round(schedule, encrypting, i + 1, x[way] + 2, x[way]);
    }
    UNROLLED
    for (size_t way = 0; way < ways; way++) {
        const uint32_t swapped[4] = {x[way][2], x[way][3], x[way][0], x[way][1]};
        UNROLLED
        for (size_t i = 0; i < 4; i++)
            x[way][i] = swapped[i] ^ last[i];
    }
}

ALWAYS_INLINE void crypt_group(const void *schedule, bool encrypting, uint8_t *out,
                               const uint8_t *in, const uint8_t *mask, size_t offset, size_t ways)
{
    uint32_t x[MOST_WAYS][4];
    UNROLLED
    for (size_t i = 0; i < 4 * ways; i++)
        x[i / 4][i % 4] = load_le32(in + offset + 4 * i);
    crypt_words(schedule, encrypting, x, ways);
    UNROLLED
    for (size_t i = 0; i < 4 * ways; i++) {
        const size_t at = offset + 4 * i;
        store_le32(out + at, x[i / 4][i % 4] ^ (mask ? load_le32(mask + at) : 0));
    }
}

ALWAYS_INLINE void crypt_blocks(const void *schedule, bool encrypting, uint8_t *out,
                                const uint8_t *in, const uint8_t *mask, size_t blocks)
{
    size_t done = 0;
    for (; blocks - done >= MOST_WAYS; done += MOST_WAYS)
        crypt_group(schedule, encrypting, out, in, mask, done * TWOFISH_BLOCK, MOST_WAYS);
    if (MOST_WAYS > 2 && blocks - done >= 2) {
        crypt_group(schedule, encrypting, out, in, mask, done * TWOFISH_BLOCK, 2);
        done += 2;
    }
    if (done < blocks)
        crypt_group(schedule, encrypting, out, in, mask, done * TWOFISH_BLOCK, 1);
}

static void scalar_encrypt(const void *schedule, uint8_t *out, const uint8_t *in,
                           const uint8_t *mask, size_t blocks)
{
    crypt_blocks(schedule, true, out, in, mask, blocks);
}

static void scalar_decrypt(const void *schedule, uint8_t *out, const uint8_t *in,
                           const uint8_t *mask, size_t blocks)
{
    crypt_blocks(schedule, false, out, in, mask, blocks);
}

static void scalar_chain(const void *schedule, uint8_t *state, uint8_t *out, const uint8_t *in,
                         size_t blocks)
{
    uint32_t x[1][4];
    UNROLLED
    for (size_t i = 0; i < 4; i++)
        x[0][i] = load_le32(state + 4 * i);
    for (size_t at = 0; at < blocks * TWOFISH_BLOCK; at += TWOFISH_BLOCK) {
        UNROLLED
        for (size_t i = 0; i < 4; i++)
            x[0][i] ^= load_le32(in + at + 4 * i);
        crypt_words(schedule, true, x, 1);
        if (out) {
            UNROLLED
            for (size_t i = 0; i < 4; i++)
                store_le32(out + at + 4 * i, x[0][i]);
        }
    }
    UNROLLED
    for (size_t i = 0; i < 4; i++)
        store_le32(state + 4 * i, x[0][i]);
}

#define SCALAR_CALLS .batch = 1, .encrypt = scalar_encrypt, .decrypt = scalar_decrypt
