/* GHASH and POLYVAL from integer multiplication, which is assumed to take constant time. */
#include "impl/ghash/ghash.h"

struct pair {
    uint64_t low, high;
};

/* With only every fourth bit set, no column sums past 8, so no carry reaches the next column. */
static uint64_t clmul32(uint32_t a, uint32_t b)
{
    uint64_t product = 0;
    UNROLLED
    for (unsigned column = 0; column < 4; column++) {
        uint64_t sum = 0;
        UNROLLED
        for (unsigned i = 0; i < 4; i++)
            sum ^= (uint64_t)(a & 0x11111111U << i) * (b & 0x11111111U << (column - i) % 4);
        product |= sum & 0x1111111111111111ULL << column;
    }
    return product;
}

/* Karatsuba. */
static struct pair clmul64(uint64_t a, uint64_t b)
{
    const uint64_t low = clmul32((uint32_t)a, (uint32_t)b);
    const uint64_t high = clmul32((uint32_t)(a >> 32), (uint32_t)(b >> 32));
    const uint64_t middle = clmul32((uint32_t)(a ^ a >> 32), (uint32_t)(b ^ b >> 32)) ^ low ^ high;
    return (struct pair){low ^ middle << 32, high ^ middle >> 32};
}

/* a * b / x^128, by Karatsuba and a Montgomery reduction. */
ALWAYS_INLINE struct pair multiply(struct pair a, struct pair b)
{
    const struct pair low = clmul64(a.low, b.low), high = clmul64(a.high, b.high);
    const struct pair middle = clmul64(a.low ^ a.high, b.low ^ b.high);
    uint64_t w[4] = {low.low, low.high ^ middle.low ^ low.low ^ high.low,
                     high.low ^ middle.high ^ low.high ^ high.high, high.high};
    UNROLLED
    for (size_t i = 0; i < 2; i++) {
        w[i + 1] ^= w[i] << 63 ^ w[i] << 62 ^ w[i] << 57;
        w[i + 2] ^= w[i] ^ w[i] >> 1 ^ w[i] >> 2 ^ w[i] >> 7;
    }
    return (struct pair){w[2], w[3]};
}

static void absorb(const struct ghash_key *key, uint8_t state[GHASH_BLOCK], const uint8_t *data,
                   size_t blocks)
{
    const struct pair h = {key->powers[GHASH_POWERS - 1][0], key->powers[GHASH_POWERS - 1][1]};
    struct pair x = {load_be64(state + 8), load_be64(state)};
    for (; blocks > 0; blocks--, data += GHASH_BLOCK)
        x = multiply((struct pair){x.low ^ load_be64(data + 8), x.high ^ load_be64(data)}, h);
    store_be64(state, x.high);
    store_be64(state + 8, x.low);
}

static void absorb_polyval(const struct ghash_key *key, uint8_t state[GHASH_BLOCK],
                           const uint8_t *data, size_t blocks)
{
    const struct pair h = {key->powers[GHASH_POWERS - 1][0], key->powers[GHASH_POWERS - 1][1]};
    struct pair x = {load_le64(state), load_le64(state + 8)};
    for (; blocks > 0; blocks--, data += GHASH_BLOCK)
        x = multiply((struct pair){x.low ^ load_le64(data), x.high ^ load_le64(data + 8)}, h);
    store_le64(state, x.low);
    store_le64(state + 8, x.high);
}

const struct ghash_kernel ghash_portable = {"portable", 0, NULL, absorb, absorb_polyval};
