/* Key wrap, with and without padding. */
#include "tests/proofs/model/cipher.h"

#include "provider/ciphers/wrap.c"

CONTEXT_WITH(struct wrap_state);
ARRAYS_OF(context, ARRAY(context.cipher.iv));
FAULT("update", "check_room(cipher, buffers, most)", "check_room(cipher, buffers, length)");

const uint8_t wrap_rfc_iv[WRAP_IV] = {0}, wrap_pad_rfc_iv[WRAP_PAD_IV] = {0};

/* impl/wrap.c proves these four. */

void wrap_padded(struct block_key *key, const uint8_t *iv, uint8_t *out, const uint8_t *in,
                 size_t length)
{
    REQUIRE(length > 0 && length <= UINT32_MAX);
    touches(iv, WRAP_PAD_IV);
    touches(in, length);
    touches(out, wrapped_length(length));
}

void wrap(struct block_key *key, const uint8_t *iv, uint8_t *out, const uint8_t *in, size_t length)
{
    REQUIRE(length >= 2 * WRAP_UNIT && length % WRAP_UNIT == 0);
    touches(iv, WRAP_IV);
    wrap_padded(key, iv, out, in, length);
}

size_t unwrap_padded(struct block_key *key, const uint8_t *iv, uint8_t *out, const uint8_t *in,
                     size_t length)
{
    const size_t found = nondet_size();

    REQUIRE(length >= 2 * WRAP_UNIT && length <= UINT32_MAX && length % WRAP_UNIT == 0);
    touches(iv, WRAP_PAD_IV);
    touches(in, length);
    touches(out, length - WRAP_UNIT);
    return min_size(found, length - WRAP_UNIT);
}

size_t unwrap(struct block_key *key, const uint8_t *iv, uint8_t *out, const uint8_t *in,
              size_t length)
{
    REQUIRE(length >= 3 * WRAP_UNIT);
    touches(iv, WRAP_IV);
    return unwrap_padded(key, iv, out, in, length);
}

static bool call(const struct mode *mode, size_t iv_length)
{
    use_mode(&context.cipher, &context.state, mode, iv_length);
    return make_any_call(&context.cipher);
}

int main(void)
{
    use_16_byte_blocks();
    if (nondet_bool())
        POSSIBLE(call(&wrap_mode, WRAP_IV));
    else
        POSSIBLE(call(&wrap_pad_mode, WRAP_PAD_IV));
}
