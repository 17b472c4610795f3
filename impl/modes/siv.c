#include "impl/modes/siv.h"

#include "impl/modes/doubling.h"

static const uint8_t *mac_of(struct siv *siv, struct block_key *key, const uint8_t *data,
                             size_t length)
{
    cmac_start(&siv->cmac, key);
    cmac_update(&siv->cmac, key, data, length);
    return cmac_finish(&siv->cmac, key);
}

void siv_start(struct siv *siv, struct block_key *mac_key)
{
    static const uint8_t zeros[SIV_BLOCK];
    cmac_set_key(&siv->cmac, mac_key);
    memcpy(siv->digest, mac_of(siv, mac_key, zeros, SIV_BLOCK), SIV_BLOCK);
}

void siv_authenticate(struct siv *siv, struct block_key *mac_key, const uint8_t *data,
                      size_t length)
{
    double_block(siv->digest, siv->digest, SIV_BLOCK);
    xor_bytes(siv->digest, siv->digest, mac_of(siv, mac_key, data, length), SIV_BLOCK);
}

/* The last step of S2V. */
static void synthesize(struct siv *siv, struct block_key *key, const uint8_t *text, size_t length,
                       uint8_t tag[SIV_BLOCK])
{
    uint8_t last[SIV_BLOCK];

    cmac_start(&siv->cmac, key);
    if (length >= SIV_BLOCK) {
        cmac_update(&siv->cmac, key, text, length - SIV_BLOCK);
        xor_bytes(last, siv->digest, text + length - SIV_BLOCK, SIV_BLOCK);
    } else {
        double_block(last, siv->digest, SIV_BLOCK);
        xor_bytes(last, last, text, length);
        last[length] ^= 0x80;
    }
    cmac_update(&siv->cmac, key, last, SIV_BLOCK);
    memcpy(tag, cmac_finish(&siv->cmac, key), SIV_BLOCK);
}

static void crypt_text(struct siv *siv, struct block_key *key, const uint8_t tag[SIV_BLOCK],
                       uint8_t *out, const uint8_t *in, size_t length)
{
    memcpy(siv->ctr.stream.iv, tag, SIV_BLOCK);
    siv->ctr.stream.iv[8] &= 0x7f;
    siv->ctr.stream.iv[12] &= 0x7f;
    ctr_crypt(key, &siv->ctr, out, in, length, NULL);
    ctr_restart(&siv->ctr);
}

void siv_encrypt(struct siv *siv, struct block_key *mac_key, struct block_key *ctr_key,
                 uint8_t *out, const uint8_t *in, size_t length, uint8_t tag[SIV_BLOCK])
{
    synthesize(siv, mac_key, in, length, tag);
    crypt_text(siv, ctr_key, tag, out, in, length);
}

void siv_decrypt(struct siv *siv, struct block_key *mac_key, struct block_key *ctr_key,
                 uint8_t *out, const uint8_t *in, size_t length, const uint8_t claimed[SIV_BLOCK],
                 uint8_t computed[SIV_BLOCK])
{
    crypt_text(siv, ctr_key, claimed, out, in, length);
    synthesize(siv, mac_key, out, length, computed);
}
