/*
 * Constant-time Twofish for any CPU, on 64 blocks at once. A "plane" here holds the same bit of R0
 * from every block in its first element, and that of R1 in its second. Where a CPU has 128-bit
 * vectors the compiler uses them, and elsewhere pairs of words.
 */
#include "impl/twofish/twofish.h"

typedef uint64_t plane __attribute__((vector_size(16)));

#include "impl/twofish/q_circuits.h"

enum {
    BATCH = 64,
    WORD_BITS = 32,
};

/* Bit `bit` of each element of `words`, for every block. */
ALWAYS_INLINE plane spread_bit(plane words, size_t bit)
{
    return -(words >> bit & 1);
}

/* q's mixing of the high nibble `a` with the low nibble `b` (4.3.5). */
ALWAYS_INLINE void mix(plane a[4], plane b[4])
{
    const plane next_b[4] = {a[0] ^ b[1], a[1] ^ b[2], a[2] ^ b[3], a[3] ^ (a[0] ^ b[0])};
    UNROLLED
    for (size_t i = 0; i < 4; i++) {
        a[i] ^= b[i];
        b[i] = next_b[i];
    }
}

ALWAYS_INLINE void q(bool is_q1, plane byte[8], const plane key[8])
{
    plane a[4] = {byte[4], byte[5], byte[6], byte[7]}, b[4] = {byte[0], byte[1], byte[2], byte[3]};

    mix(a, b);
    is_q1 ? q1_t0(a) : q0_t0(a);
    is_q1 ? q1_t1(b) : q0_t1(b);
    mix(a, b);
    is_q1 ? q1_t2(a) : q0_t2(a);
    UNROLLED
    for (size_t i = 0; i < 4; i++)
        byte[i] = a[i] ^ key[i];
    is_q1 ? q1_t3(b) : q0_t3(b);
    UNROLLED
    for (size_t i = 0; i < 4; i++)
        byte[4 + i] = b[i] ^ key[4 + i];
}

/* Inlined twenty times, these two would run at half the speed. */
NEVER_INLINE void q0(plane byte[8], const plane key[8])
{
    q(false, byte, key);
}

NEVER_INLINE void q1(plane byte[8], const plane key[8])
{
    q(true, byte, key);
}

/* Divides a byte by x in the MDS field. */
ALWAYS_INLINE void halve(plane y[8])
{
    const plane odd = y[0];
    UNROLLED
    for (size_t i = 0; i < 7; i++)
        y[i] = 0xb4 >> i & 1 ? y[i + 1] ^ odd : y[i + 1];
    y[7] = odd;
}

/* The terms are those of portable.c's mds(). */
NEVER_INLINE void mds(plane *restrict product, const plane *restrict y)
{
    static const uint8_t column_of_01[4] = {0, 3, 2, 1}, columns_of_ef[4] = {0x2, 0x6, 0x9, 0x5};
    plane all[8], row[8];

    UNROLLED
    for (size_t i = 0; i < 8; i++)
        all[i] = (y[8 + i] ^ y[16 + i]) ^ (y[i] ^ y[24 + i]);
    UNROLLED
    for (size_t r = 0; r < 4; r++) {
        UNROLLED
        for (size_t i = 0; i < 8; i++)
            row[i] = all[i] ^ y[8 * (size_t)column_of_01[r] + i];
        halve(row);
        UNROLLED
        for (size_t i = 0; i < WORD_BITS; i++)
            if (columns_of_ef[r] >> i / 8 & 1)
                row[i % 8] ^= y[i];
        halve(row);
        UNROLLED
        for (size_t i = 0; i < 8; i++)
            product[8 * r + i] = row[i] ^ all[i];
    }
}

/* A rotation only picks other planes. */
NEVER_INLINE void rotate(plane *restrict out, const plane *restrict in, struct turns turns)
{
    for (size_t i = 0; i < WORD_BITS; i++)
        out[i] = (plane){in[(i + turns.r0) % WORD_BITS][0], in[(i + turns.r1) % WORD_BITS][1]};
}

ALWAYS_INLINE plane add_bit(plane a, plane b, plane *carry)
{
    const plane either = a ^ b, sum = either ^ *carry;
    *carry = (a & b) | (either & *carry);
    return sum;
}

/* out = to XOR (T0 + T1 + K0, T0 + 2 * T1 + K1). */
NEVER_INLINE void feed(plane *restrict out, const plane *restrict to, const plane *restrict t,
                       const uint32_t subkeys[2])
{
    plane keys = {subkeys[0], subkeys[1]}, carries[2] = {0}, below = {0};

    for (size_t i = 0; i < WORD_BITS; i++, keys >>= 1) {
        const plane pht = add_bit((plane){t[i][0], below[1]}, (plane){t[i][1], t[i][0]}, carries);
        out[i] = to[i] ^ add_bit(pht, spread_bit(keys, 0), carries + 1);
        below = t[i];
    }
}

/* Transposes each square of 32 by 32 bits. */
static void transpose(plane rows[WORD_BITS])
{
    uint64_t mask = 0x0000ffff0000ffff;
    for (size_t distance = WORD_BITS / 2; distance > 0; distance /= 2, mask ^= mask << distance) {
        for (size_t i = 0; i < WORD_BITS; i = (i + distance + 1) & ~distance) {
            const plane difference = (rows[i] >> distance ^ rows[i + distance]) & mask;
            rows[i] ^= difference << distance;
            rows[i + distance] ^= difference;
        }
    }
}

/* `in` points at a half of the first block. Row i has that half of blocks 2i and 2i + 1. */
static void load_half(plane half[WORD_BITS], const uint8_t *in, const uint32_t whitening[2])
{
    for (size_t i = 0; i < BATCH; i++) {
        const uint8_t *word = in + i / 2 * 2 * TWOFISH_BLOCK + i % 2 * 4;
        half[i / 2][i % 2] = (uint64_t)(load_le32(word + TWOFISH_BLOCK) ^ whitening[i % 2]) << 32 |
                             (load_le32(word) ^ whitening[i % 2]);
    }
    transpose(half);
}

static void store_half(uint8_t *out, const uint8_t *mask, size_t first, plane half[WORD_BITS],
                       const uint32_t whitening[2])
{
    transpose(half);
    for (size_t i = 0; i < 2 * (size_t)BATCH; i++) {
        const size_t block = i / 2, at = first + block * TWOFISH_BLOCK + i % 2 * 4;
        const uint32_t word = (uint32_t)(half[block / 2][i % 2] >> block % 2 * 32);
        store_le32(out + at, word ^ whitening[i % 2] ^ (mask ? load_le32(mask + at) : 0));
    }
}

static void crypt_batches(const struct twofish_schedule *schedule, bool encrypting, uint8_t *out,
                          const uint8_t *in, const uint8_t *mask, size_t blocks)
{
    static const plane no_key[WORD_BITS];
    const struct rotations rotations = twofish_rotations(encrypting);
    plane sbox_key[4][WORD_BITS], halves[2][WORD_BITS], x[WORD_BITS], t[WORD_BITS];

    for (size_t i = 0; i < schedule->key_words; i++)
        for (size_t bit = 0; bit < WORD_BITS; bit++)
            sbox_key[i][bit] = spread_bit((plane){0} + schedule->sbox_key[i], bit);

    for (size_t at = 0; at < blocks * TWOFISH_BLOCK; at += (size_t)BATCH * TWOFISH_BLOCK) {
        for (size_t i = 0; i < 2; i++) {
            load_half(x, in + at + 8 * i, input_keys(schedule, encrypting) + 2 * i);
            rotate(halves[i], x, rotations.on_entry);
        }
        for (size_t turn = 0; turn < TWOFISH_ROUNDS; turn++) {
            rotate(x, halves[turn % 2], rotations.before_g);
            for (size_t stage = schedule->key_words + 1; stage-- > 0;)
                for (size_t byte = 0; byte < 4; byte++)
                    (twofish_q_choice[stage][byte] ? q1 : q0)(
                        x + 8 * byte, (stage > 0 ? sbox_key[stage - 1] : no_key) + 8 * byte);
            mds(t, x);
            rotate(x, halves[1 - turn % 2], rotations.before_xor);
            feed(halves[1 - turn % 2], x, t, round_keys(schedule, encrypting, turn));
        }
        for (size_t i = 0; i < 2; i++) {
            rotate(x, halves[1 - i], rotations.owed);
            store_half(out, mask, at + 8 * i, x, input_keys(schedule, !encrypting) + 2 * i);
        }
    }
}

static void encrypt_batches(const void *schedule, uint8_t *out, const uint8_t *in,
                            const uint8_t *mask, size_t blocks)
{
    crypt_batches(schedule, true, out, in, mask, blocks);
}

static void decrypt_batches(const void *schedule, uint8_t *out, const uint8_t *in,
                            const uint8_t *mask, size_t blocks)
{
    crypt_batches(schedule, false, out, in, mask, blocks);
}

const struct block_kernel twofish_bit_sliced = {
    .name = "bit-sliced",
    .constant_time = true,
    .batch = BATCH,
    .cycles = 19000,
    .stack = HUGE_STACK - 1024,
    .encrypt = encrypt_batches,
    .decrypt = decrypt_batches,
};
