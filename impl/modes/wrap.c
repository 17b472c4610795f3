/* `block` is the RFC's A, the check value, followed by the unit R[i] that is being worked on. */
#include "impl/modes/wrap.h"

enum {
    PASSES = 6
};

const uint8_t wrap_rfc_iv[WRAP_IV] = {0xa6, 0xa6, 0xa6, 0xa6, 0xa6, 0xa6, 0xa6, 0xa6};
const uint8_t wrap_pad_rfc_iv[WRAP_PAD_IV] = {0xa6, 0x59, 0x59, 0xa6};

/* RFC 3394, section 2.2.1, on units that follow room for the check value. One unit is one block. */
static void wrap_units(struct block_key *key, const uint8_t check[WRAP_UNIT], uint8_t *text,
                       size_t units)
{
    uint8_t block[2 * WRAP_UNIT], state[2 * WRAP_UNIT];
    uint64_t step = 0;

    memcpy(text, check, WRAP_UNIT);
    if (units == 1) {
        block_encrypt_one(key, text, text);
        return;
    }
    memcpy(block, check, WRAP_UNIT);
    for (int pass = 0; pass < PASSES; pass++) {
        for (size_t i = 1; i <= units; i++) {
            /* The last step's number joins A as the chaining state, so no step waits for it. */
            store_be64(state, step++);
            memset(state + WRAP_UNIT, 0, WRAP_UNIT);
            memcpy(block + WRAP_UNIT, text + i * WRAP_UNIT, WRAP_UNIT);
            block_chain(key, state, block, block, 1);
            memcpy(text + i * WRAP_UNIT, state + WRAP_UNIT, WRAP_UNIT);
        }
    }
    store_be64(text, load_be64(state) ^ step);
}

/* Section 2.2.2. Returns the check value, as a big-endian number. */
static uint64_t unwrap_units(struct block_key *key, uint8_t *out, const uint8_t *in, size_t units)
{
    uint8_t block[2 * WRAP_UNIT];
    /* One unit is one block: a single pass, and no step number. */
    const int passes = units == 1 ? 1 : PASSES;
    uint64_t step = units == 1 ? 0 : (uint64_t)PASSES * units;

    memcpy(block, in, WRAP_UNIT);
    memmove(out, in + WRAP_UNIT, units * WRAP_UNIT);
    for (int pass = 0; pass < passes; pass++) {
        for (size_t i = units; i-- > 0; step--) {
            store_be64(block, load_be64(block) ^ step);
            memcpy(block + WRAP_UNIT, out + i * WRAP_UNIT, WRAP_UNIT);
            block_decrypt(key, block, block, NULL, 1);
            memcpy(out + i * WRAP_UNIT, block + WRAP_UNIT, WRAP_UNIT);
        }
    }
    return load_be64(block);
}

/* `length` if `wrong` is 0, and otherwise 0. */
static size_t length_unless(uint64_t wrong, uint64_t length)
{
    return (size_t)(length & opaque64(((wrong | -wrong) >> 63) - 1));
}

void wrap(struct block_key *key, const uint8_t *iv, uint8_t *out, const uint8_t *in, size_t length)
{
    memmove(out + WRAP_UNIT, in, length);
    wrap_units(key, iv, out, length / WRAP_UNIT);
}

size_t unwrap(struct block_key *key, const uint8_t *iv, uint8_t *out, const uint8_t *in,
              size_t length)
{
    const uint64_t check = unwrap_units(key, out, in, length / WRAP_UNIT - 1);
    return length_unless(check ^ load_be64(iv), length - WRAP_UNIT);
}

/* The check value is the IV and then the key's length. The padding is zeros. */
void wrap_padded(struct block_key *key, const uint8_t *iv, uint8_t *out, const uint8_t *in,
                 size_t length)
{
    const size_t padded = wrapped_length(length) - WRAP_UNIT;
    uint8_t check[WRAP_UNIT];

    store_be64(check, length);
    memcpy(check, iv, WRAP_PAD_IV);
    memmove(out + WRAP_UNIT, in, length);
    memset(out + WRAP_UNIT + length, 0, padded - length);
    wrap_units(key, check, out, padded / WRAP_UNIT);
}

/* The three checks of RFC 5649, section 3. */
size_t unwrap_padded(struct block_key *key, const uint8_t *iv, uint8_t *out, const uint8_t *in,
                     size_t length)
{
    const size_t padded = length - WRAP_UNIT;
    const uint64_t check = unwrap_units(key, out, in, padded / WRAP_UNIT);
    const uint64_t claimed = check & 0xffffffff, padding = padded - claimed;
    uint64_t wrong = check >> 32 ^ __builtin_bswap32(load_le32(iv));

    wrong |= padding / WRAP_UNIT;
    for (size_t i = 0; i < WRAP_UNIT - 1; i++)
        wrong |= out[padded - 1 - i] & opaque64(-((opaque64(i) - padding) >> 63));
    return length_unless(wrong, claimed);
}
