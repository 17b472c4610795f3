/* The steps are those of RFC 8452, section 4. */
#include "impl/modes/gcm_siv.h"

#include "impl/modes/chunk.h"

enum {
    HALF_BLOCK = GCM_SIV_BLOCK / 2
};

/* The keys are the first halves of the encryptions of a counter and the nonce. */
void gcm_siv_derive(struct gcm_siv_keys *keys, struct block_key *master, size_t key_length,
                    const uint8_t nonce[GCM_SIV_NONCE])
{
    uint8_t blocks[sizeof *keys / HALF_BLOCK][GCM_SIV_BLOCK];
    const size_t count = (sizeof keys->authentication + key_length) / HALF_BLOCK;

    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        store_le32(blocks[i], (uint32_t)i);
        memcpy(blocks[i] + 4, nonce, GCM_SIV_NONCE);
    }
    block_encrypt(master, (uint8_t *)blocks, (uint8_t *)blocks, NULL, count);
    for (size_t i = 0; i < count; i++)
        memcpy((uint8_t *)keys + i * HALF_BLOCK, blocks[i], HALF_BLOCK);
}

void gcm_siv_start(struct gcm_siv *siv, const struct ghash_kernel *kernel,
                   const struct gcm_siv_keys *keys, const uint8_t nonce[GCM_SIV_NONCE])
{
    polyval_set_key(&siv->hash_key, kernel, keys->authentication);
    memset(siv->hash, 0, sizeof siv->hash);
    memcpy(siv->nonce, nonce, sizeof siv->nonce);
    siv->aad_length = 0;
}

void gcm_siv_authenticate(struct gcm_siv *siv, const uint8_t *data, size_t length)
{
    const size_t waiting = siv->aad_length % GCM_SIV_BLOCK;
    const size_t taken = waiting > 0 ? min_size(length, GCM_SIV_BLOCK - waiting) : 0;
    const size_t rest = length - taken, left_over = rest % GCM_SIV_BLOCK;

    siv->aad_length += length;
    memcpy(siv->partial_aad + waiting, data, taken);
    if (waiting + taken == GCM_SIV_BLOCK)
        polyval_absorb(&siv->hash_key, siv->hash, siv->partial_aad, 1);
    polyval_absorb(&siv->hash_key, siv->hash, data + taken, rest / GCM_SIV_BLOCK);
    memcpy(siv->partial_aad, data + length - left_over, left_over);
}

static void hash_padded(struct gcm_siv *siv, const uint8_t *data, size_t length)
{
    const size_t left_over = length % GCM_SIV_BLOCK;

    polyval_absorb(&siv->hash_key, siv->hash, data, length / GCM_SIV_BLOCK);
    if (left_over > 0) {
        uint8_t last[GCM_SIV_BLOCK] = {0};
        memcpy(last, data + length - left_over, left_over);
        polyval_absorb(&siv->hash_key, siv->hash, last, 1);
    }
}

static void end_aad(struct gcm_siv *siv)
{
    hash_padded(siv, siv->partial_aad, siv->aad_length % GCM_SIV_BLOCK);
}

static void compute_tag(struct gcm_siv *siv, struct block_key *key, uint64_t text_length,
                        uint8_t tag[GCM_SIV_BLOCK])
{
    uint8_t lengths[GCM_SIV_BLOCK];

    store_le64(lengths, 8 * siv->aad_length);
    store_le64(lengths + 8, 8 * text_length);
    polyval_absorb(&siv->hash_key, siv->hash, lengths, 1);
    xor_bytes(siv->hash, siv->hash, siv->nonce, sizeof siv->nonce);
    siv->hash[GCM_SIV_BLOCK - 1] &= 0x7f;
    block_encrypt_one(key, tag, siv->hash);
}

/*
 * CTR from the tag with its top bit set, `skipped` bytes in. It counts little-endian in the first
 * 32 bits, so a chunk's counters differ from those of the one before in nothing else.
 */
static void crypt_text(struct block_key *key, const uint8_t tag[GCM_SIV_BLOCK], size_t skipped,
                       uint8_t *out, const uint8_t *in, size_t length)
{
    static const uint8_t top_bit[GCM_SIV_BLOCK] = {[GCM_SIV_BLOCK - 1] = 0x80};
    const size_t used = (min_size(length, CHUNK_BYTES) + GCM_SIV_BLOCK - 1) & -GCM_SIV_BLOCK;
    uint8_t *counters = STACK_BUFFER(used);
    const bytes16 first = load_bytes16(tag) | load_bytes16(top_bit);

    _Pragma("GCC unroll 4") for (size_t at = 0; at < used; at += GCM_SIV_BLOCK)
        store_bytes16(counters + at, first);
    for (size_t done = 0; done < length; done += CHUNK_BYTES) {
        const size_t chunk = min_size(length - done, CHUNK_BYTES);
        const size_t blocks = (chunk + GCM_SIV_BLOCK - 1) / GCM_SIV_BLOCK;
        uint64_t count = load_le32(tag) + (skipped + done) / GCM_SIV_BLOCK;

        /* Opaque, or the loop could end by a test of this secret. */
        _Pragma("GCC unroll 8") for (size_t i = 0; i < blocks; i++, count = opaque64(count + 1))
            store_le32(counters + i * GCM_SIV_BLOCK, (uint32_t)count);
        if (chunk % GCM_SIV_BLOCK == 0) {
            block_encrypt(key, out + done, counters, in + done, blocks);
        } else {
            block_encrypt(key, counters, counters, NULL, blocks);
            xor_bytes(out + done, in + done, counters, chunk);
        }
    }
}

void gcm_siv_encrypt(struct gcm_siv *siv, struct block_key *key, uint8_t *out, const uint8_t *in,
                     size_t length, uint8_t tag[GCM_SIV_BLOCK])
{
    end_aad(siv);
    hash_padded(siv, in, length);
    compute_tag(siv, key, length, tag);
    crypt_text(key, tag, 0, out, in, length);
}

void gcm_siv_decrypt(struct gcm_siv *siv, struct block_key *key, uint8_t *out, const uint8_t *in,
                     size_t length, const uint8_t claimed[GCM_SIV_BLOCK],
                     uint8_t computed[GCM_SIV_BLOCK])
{
    end_aad(siv);
    for (size_t done = 0; done < length; done += TWO_PASS_BYTES) {
        const size_t chunk = min_size(length - done, TWO_PASS_BYTES);
        crypt_text(key, claimed, done, out + done, in + done, chunk);
        hash_padded(siv, out + done, chunk);
    }
    compute_tag(siv, key, length, computed);
}
