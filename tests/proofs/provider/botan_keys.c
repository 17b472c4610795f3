/* The readers of Botan's keys, which split a text from its tag or padding. */
#include "tests/proofs/model/cipher.h"

#include "provider/ciphers/botan_keys.c"

CONTEXT_WITH(struct reader_state);
ARRAYS_OF(context,
          ARRAY(context.state.iv) | ARRAY(context.state.claimed) | ARRAY(context.state.computed));
FAULT("check_lengths", "length < format->least_text ||", "");

/* asn1.c proves this. */
int read_der_iv(const struct cipher *cipher, struct octets der, struct octets *iv)
{
    *iv = (struct octets){der.data + 2, any_up_to(LONGEST_DER_IV)};
    return iv->length + 2 <= der.length && nondet_bool();
}

/* The proofs in impl/ cover the rest. */

size_t instead_of_padding_length(const uint8_t *block, size_t size)
{
    touches(block, size);
    return any_up_to(size);
}

void cbc_decrypt(struct block_key *key, uint8_t *iv, uint8_t *out, const uint8_t *in, size_t blocks)
{
    touches(iv, BLOCK);
    transforms(out, in, bytes_in(blocks));
}

void gcm_set_key(struct gcm *gcm, struct block_key *key, const struct ghash_kernel *kernel)
{
}

void gcm_start(struct gcm *gcm, const uint8_t *iv, size_t length)
{
    touches(iv, length);
}

void gcm_crypt(struct gcm *gcm, struct block_key *key, bool encrypting, uint8_t *out,
               const uint8_t *in, size_t length)
{
    transforms(out, in, length);
}

void gcm_finish(struct gcm *gcm, struct block_key *key, uint8_t tag[GCM_BLOCK])
{
    touches(tag, GCM_BLOCK);
}

void siv_start(struct siv *siv, struct block_key *mac_key)
{
}

void siv_authenticate(struct siv *siv, struct block_key *mac_key, const uint8_t *data,
                      size_t length)
{
    touches(data, length);
}

void siv_decrypt(struct siv *siv, struct block_key *mac_key, struct block_key *ctr_key,
                 uint8_t *out, const uint8_t *in, size_t length, const uint8_t claimed[SIV_BLOCK],
                 uint8_t computed[SIV_BLOCK])
{
    transforms(out, in, length);
    transforms(computed, claimed, SIV_BLOCK);
}

static bool call(const struct mode *mode, unsigned bits)
{
    block_bits = bits;
    use_mode(&context.cipher, &context.state, mode, 0);
    return make_any_call(&context.cipher);
}

int main(void)
{
    ASSUME(context.state.iv_length <= LONGEST_DER_IV);
    if (nondet_bool())
        POSSIBLE(call(&botan_gcm_mode, 4));
    else if (nondet_bool())
        POSSIBLE(call(&botan_siv_mode, 4));
    else
        POSSIBLE(call(&botan_cbc_mode, 6));
    REQUIRE(context.state.iv_length <= LONGEST_DER_IV);
}
