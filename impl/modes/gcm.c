#include "impl/modes/gcm.h"

#include "impl/modes/chunk.h"

static void hash_buffer(struct gcm *gcm)
{
    ghash_absorb(&gcm->hash_key, gcm->hash, gcm->buffer, gcm->buffered / GCM_BLOCK);
    gcm->buffered = 0;
}

/* Short pieces gather, so that a short message takes one call to GHASH and one reduction. */
static void hash_bytes(struct gcm *gcm, const uint8_t *data, size_t length)
{
    if (length > GCM_GATHERED - gcm->buffered) {
        const size_t to_boundary = -gcm->buffered % GCM_BLOCK;
        const size_t whole = (length - to_boundary) / GCM_BLOCK;

        if (to_boundary > 0)
            memcpy(gcm->buffer + gcm->buffered, data, to_boundary);
        gcm->buffered += to_boundary;
        hash_buffer(gcm);
        ghash_absorb(&gcm->hash_key, gcm->hash, data + to_boundary, whole);
        data += to_boundary + whole * GCM_BLOCK;
        length -= to_boundary + whole * GCM_BLOCK;
    }
    memcpy(gcm->buffer + gcm->buffered, data, length);
    gcm->buffered += length;
}

static void pad_buffer(struct gcm *gcm)
{
    memset(gcm->buffer + gcm->buffered, 0, GCM_BLOCK);
    gcm->buffered += -gcm->buffered % GCM_BLOCK;
}

static void append_lengths(struct gcm *gcm, uint64_t first, uint64_t second)
{
    pad_buffer(gcm);
    store_be128(gcm->buffer + gcm->buffered, 8 * first, 8 * second);
    gcm->buffered += GCM_BLOCK;
}

/* In two whole words, as they are read: a load that spans several stores waits for all of them. */
static void write_counter(uint8_t out[GCM_BLOCK], const uint8_t start[GCM_USUAL_IV], uint32_t count)
{
    store_le64(out, load_le64(start));
    store_le64(out + 8, load_le32(start + 8) | (uint64_t)__builtin_bswap32(count) << 32);
}

void gcm_set_key(struct gcm *gcm, struct block_key *key, const struct ghash_kernel *kernel)
{
    uint8_t h[GCM_BLOCK] = {0};
    block_encrypt_one(key, h, h);
    ghash_set_key(&gcm->hash_key, kernel, h);
}

void gcm_start(struct gcm *gcm, const uint8_t *iv, size_t length)
{
    memset(gcm->hash, 0, GCM_BLOCK);
    ctr_restart(&gcm->ctr);
    gcm->aad_length = gcm->text_length = gcm->buffered = 0;
    gcm->has_mask = false;
    /* Counting from 1, the length limit comes before 32 bits wrap: the kernels' own loops will do.
     */
    gcm->ctr.only_32_bits = length != GCM_USUAL_IV;

    if (length == GCM_USUAL_IV) {
        write_counter(gcm->tag_mask, iv, 1);
    } else {
        hash_bytes(gcm, iv, length);
        append_lengths(gcm, 0, length);
        hash_buffer(gcm);
        memcpy(gcm->tag_mask, gcm->hash, GCM_BLOCK);
        memset(gcm->hash, 0, GCM_BLOCK);
    }
    write_counter(gcm->ctr.stream.iv, gcm->tag_mask, (uint32_t)load_be64(gcm->tag_mask + 8) + 1);
}

void gcm_authenticate(struct gcm *gcm, const uint8_t *data, size_t length)
{
    gcm->aad_length += length;
    hash_bytes(gcm, data, length);
}

void gcm_crypt(struct gcm *gcm, struct block_key *key, bool encrypting, uint8_t *out,
               const uint8_t *in, size_t length)
{
    struct riders mask = {gcm->tag_mask, !gcm->has_mask};

    if (gcm->text_length == 0)
        pad_buffer(gcm);
    gcm->text_length += length;

    for (size_t done = 0; done < length; done += TWO_PASS_BYTES) {
        const size_t chunk = min_size(length - done, TWO_PASS_BYTES);
        if (!encrypting)
            hash_bytes(gcm, in + done, chunk);
        ctr_crypt(key, &gcm->ctr, out + done, in + done, chunk, &mask);
        if (encrypting)
            hash_bytes(gcm, out + done, chunk);
    }
    gcm->has_mask = mask.count == 0;
}

void gcm_finish(struct gcm *gcm, struct block_key *key, uint8_t tag[GCM_BLOCK])
{
    append_lengths(gcm, gcm->aad_length, gcm->text_length);
    /* A mask that got no ride runs in the shadow of the hash, and one wipe serves both. */
    block_note_stack(key, SMALL_STACK);
    gcm->hash_key.kernel->absorb(&gcm->hash_key, gcm->hash, gcm->buffer, gcm->buffered / GCM_BLOCK);
    if (!gcm->has_mask)
        block_encrypt_one(key, gcm->tag_mask, gcm->tag_mask);
    xor_bytes(tag, gcm->tag_mask, gcm->hash, GCM_BLOCK);
}
