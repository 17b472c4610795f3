#include "impl/modes/gcm.h"

#include "impl/modes/chunk.h"

static void hash_bytes(struct gcm *gcm, const uint8_t *data, size_t length)
{
    if (gcm->buffered > 0) {
        const size_t taken = min_size(length, GCM_BLOCK - gcm->buffered);
        memcpy(gcm->buffer + gcm->buffered, data, taken);
        gcm->buffered += taken;
        if (gcm->buffered < GCM_BLOCK)
            return;
        ghash_absorb(&gcm->hash_key, gcm->hash, gcm->buffer, 1);
        data += taken;
        length -= taken;
    }
    ghash_absorb(&gcm->hash_key, gcm->hash, data, length / GCM_BLOCK);
    gcm->buffered = length % GCM_BLOCK;
    memcpy(gcm->buffer, data + length - gcm->buffered, gcm->buffered);
}

/* Pads what is buffered with zeros, and returns the blocks that it then fills: 0 or 1. */
static size_t pad_buffer(struct gcm *gcm)
{
    const size_t blocks = gcm->buffered > 0;
    memset(gcm->buffer + gcm->buffered, 0, GCM_BLOCK);
    gcm->buffered = 0;
    return blocks;
}

static void hash_lengths(struct gcm *gcm, uint64_t first, uint64_t second)
{
    const size_t blocks = pad_buffer(gcm);
    store_be64(gcm->buffer + blocks * GCM_BLOCK, 8 * first);
    store_be64(gcm->buffer + blocks * GCM_BLOCK + 8, 8 * second);
    ghash_absorb(&gcm->hash_key, gcm->hash, gcm->buffer, blocks + 1);
}

void gcm_set_key(struct gcm *gcm, struct block_key *key, const struct ghash_kernel *kernel)
{
    uint8_t h[GCM_BLOCK] = {0};
    block_encrypt_one(key, h, h);
    ghash_set_key(&gcm->hash_key, kernel, h);
}

void gcm_start(struct gcm *gcm, struct block_key *key, const uint8_t *iv, size_t length)
{
    memset(gcm->hash, 0, GCM_BLOCK);
    gcm->buffered = gcm->ctr.used = 0;
    gcm->aad_length = gcm->text_length = 0;

    if (length == GCM_USUAL_IV) {
        memcpy(gcm->ctr.iv, iv, GCM_USUAL_IV);
        store_le32(gcm->ctr.iv + GCM_USUAL_IV, __builtin_bswap32(1));
        /* Counting from 1, the length limit comes before 32 bits wrap: the fused loops will do. */
        gcm->count = ctr_crypt;
    } else {
        hash_bytes(gcm, iv, length);
        hash_lengths(gcm, 0, length);
        memcpy(gcm->ctr.iv, gcm->hash, GCM_BLOCK);
        memset(gcm->hash, 0, GCM_BLOCK);
        gcm->count = ctr32_crypt;
    }
    memset(gcm->tag_mask, 0, GCM_BLOCK);
    gcm->count(key, &gcm->ctr, gcm->tag_mask, gcm->tag_mask, GCM_BLOCK);
}

void gcm_authenticate(struct gcm *gcm, const uint8_t *data, size_t length)
{
    gcm->aad_length += length;
    hash_bytes(gcm, data, length);
}

void gcm_crypt(struct gcm *gcm, struct block_key *key, bool encrypting, uint8_t *out,
               const uint8_t *in, size_t length)
{
    if (gcm->text_length == 0)
        ghash_absorb(&gcm->hash_key, gcm->hash, gcm->buffer, pad_buffer(gcm));
    gcm->text_length += length;

    for (size_t done = 0; done < length; done += TWO_PASS_BYTES) {
        const size_t chunk = min_size(length - done, TWO_PASS_BYTES);
        if (!encrypting)
            hash_bytes(gcm, in + done, chunk);
        gcm->count(key, &gcm->ctr, out + done, in + done, chunk);
        if (encrypting)
            hash_bytes(gcm, out + done, chunk);
    }
}

void gcm_finish(struct gcm *gcm, uint8_t tag[GCM_BLOCK])
{
    hash_lengths(gcm, gcm->aad_length, gcm->text_length);
    xor_bytes(tag, gcm->hash, gcm->tag_mask, GCM_BLOCK);
}
