/* GCM-SIV, but for its counting. */
#define LOOP_1_OF_gcm_siv_decrypt                                                                  \
    CHANGES(done) KEEPS(done < 2 * TOO_LONG) SHRINKS(2 * TOO_LONG - done)

#include "tests/proofs/model/blocks.h"
#include "tests/proofs/model/ghash.h"

#include "impl/modes/gcm_siv.c"

static struct gcm_siv siv;
ARRAYS_OF(siv, ARRAY(siv.hash) | ARRAY(siv.nonce) | ARRAY(siv.partial_aad));
UNROLL(6);
FAULT("gcm_siv_authenticate", "GCM_SIV_BLOCK - waiting", "GCM_SIV_BLOCK");

/* gcm_siv_text.c proves this. */
void instead_of_crypt_text(struct block_key *key, const uint8_t tag[GCM_SIV_BLOCK], size_t skipped,
                           uint8_t *out, const uint8_t *in, size_t length)
{
    touches(tag, GCM_SIV_BLOCK);
    transforms(out, in, length);
}

int main(void)
{
    const size_t length = any_length();
    uint8_t *in = any_bytes(length), *out = same_or_other(in, length);
    uint8_t nonce[GCM_SIV_NONCE], tag[GCM_SIV_BLOCK];
    struct gcm_siv_keys keys;

    use_16_byte_blocks();
    if (nondet_bool()) {
        gcm_siv_derive(&keys, NULL, nondet_bool() ? 16 : 32, nonce);
        gcm_siv_start(&siv, NULL, &keys, nonce);
    } else if (nondet_bool()) {
        gcm_siv_authenticate(&siv, in, length);
    } else if (nondet_bool()) {
        gcm_siv_encrypt(&siv, NULL, out, in, length, tag);
    } else {
        gcm_siv_decrypt(&siv, NULL, out, in, length, any_bytes(GCM_SIV_BLOCK), tag);
    }
    POSSIBLE(length > UINT32_MAX);
}
