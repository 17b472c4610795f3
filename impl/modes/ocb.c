#include "impl/modes/ocb.h"

#include "impl/modes/chunk.h"
#include "impl/modes/doubling.h"

typedef bytes16 block;

static block load_block(const uint8_t *in)
{
    block x;
    memcpy(&x, in, sizeof x);
    return x;
}

static void store_block(uint8_t *out, block x)
{
    memcpy(out, &x, sizeof x);
}

void ocb_set_key(struct ocb *ocb, struct block_key *key)
{
    memset(ocb->top, 0, OCB_BLOCK);
    block_encrypt_one(key, ocb->l_star, ocb->top);
    double_block(ocb->l_dollar, ocb->l_star, OCB_BLOCK);
    for (size_t i = 0; i < COUNT_OF(ocb->l); i++)
        double_block(ocb->l[i], i == 0 ? ocb->l_dollar : ocb->l[i - 1], OCB_BLOCK);
}

void ocb_start(struct ocb *ocb, struct block_key *key, const uint8_t *nonce, size_t length,
               size_t tag_length)
{
    uint8_t top[OCB_BLOCK] = {(uint8_t)(8 * tag_length % 128 << 1)};
    top[OCB_BLOCK - 1 - length] |= 1;
    memcpy(top + OCB_BLOCK - length, nonce, length);
    const unsigned bottom = top[OCB_BLOCK - 1] & 63;
    top[OCB_BLOCK - 1] &= 0xc0;
    if (memcmp(top, ocb->top, OCB_BLOCK) != 0) {
        memcpy(ocb->top, top, OCB_BLOCK);
        block_encrypt_one(key, ocb->encrypted_top, top);
    }

    const uint8_t *k = ocb->encrypted_top;
    const uint64_t first = load_be64(k), second = load_be64(k + 8),
                   third = first ^ load_be64(k + 1);
    ocb->text = ocb->aad = (struct ocb_lane){0};
    ocb->aad_buffered = 0;
    store_be64(ocb->text.offset, first << bottom | second >> 1 >> (63 - bottom));
    store_be64(ocb->text.offset + 8, second << bottom | third >> 1 >> (63 - bottom));
}

/* out = in XOR the lane's next offsets, which are also written out. Returns the XOR of `in`. */
static block add_offsets(const struct ocb *ocb, struct ocb_lane *lane, uint8_t *offsets,
                         uint8_t *out, const uint8_t *in, size_t length)
{
    block offset = load_block(lane->offset), sum = {0};
    uint64_t number = lane->blocks;

    _Pragma("GCC unroll 4") for (size_t at = 0; at < length; at += OCB_BLOCK)
    {
        const block input = load_block(in + at);
        offset ^= load_block(ocb->l[__builtin_ctzll(++number)]);
        sum ^= input;
        store_block(offsets + at, offset);
        store_block(out + at, input ^ offset);
    }
    store_block(lane->offset, offset);
    lane->blocks = number;
    return sum;
}

static block sum_blocks(const uint8_t *data, size_t length)
{
    block sum = {0};
    _Pragma("GCC unroll 4") for (size_t at = 0; at < length; at += OCB_BLOCK) sum ^=
        load_block(data + at);
    return sum;
}

static void add_to_sum(struct ocb_lane *lane, block x)
{
    store_block(lane->sum, load_block(lane->sum) ^ x);
}

static block padded(const uint8_t *partial, size_t length)
{
    uint8_t bytes[OCB_BLOCK] = {0};
    memcpy(bytes, partial, length);
    bytes[length] = 0x80;
    const block result = load_block(bytes);
    wipe(bytes, sizeof bytes);
    return result;
}

static void authenticate_blocks(struct ocb *ocb, struct block_key *key, const uint8_t *data,
                                size_t length)
{
    _Alignas(64) uint8_t blocks[CHUNK_BYTES];
    for (size_t done = 0; done < length; done += sizeof blocks) {
        const size_t chunk = min_size(length - done, sizeof blocks);
        add_offsets(ocb, &ocb->aad, blocks, blocks, data + done, chunk);
        block_encrypt(key, blocks, blocks, NULL, chunk / OCB_BLOCK);
        add_to_sum(&ocb->aad, sum_blocks(blocks, chunk));
    }
    wipe(blocks, min_size(length, sizeof blocks));
}

void ocb_authenticate(struct ocb *ocb, struct block_key *key, const uint8_t *data, size_t length)
{
    while (length > 0) {
        size_t taken = length - length % OCB_BLOCK;
        if (ocb->aad_buffered == 0 && taken > 0) {
            authenticate_blocks(ocb, key, data, taken);
        } else {
            taken = min_size(length, OCB_BLOCK - ocb->aad_buffered);
            memcpy(ocb->aad_buffer + ocb->aad_buffered, data, taken);
            ocb->aad_buffered = (ocb->aad_buffered + taken) % OCB_BLOCK;
            if (ocb->aad_buffered == 0)
                authenticate_blocks(ocb, key, ocb->aad_buffer, OCB_BLOCK);
        }
        data += taken;
        length -= taken;
    }
}

static void crypt_partial(struct ocb *ocb, struct block_key *key, bool encrypting, uint8_t *out,
                          const uint8_t *in, size_t length)
{
    uint8_t pad[OCB_BLOCK];

    xor_bytes(ocb->text.offset, ocb->text.offset, ocb->l_star, OCB_BLOCK);
    block_encrypt_one(key, pad, ocb->text.offset);
    if (encrypting)
        add_to_sum(&ocb->text, padded(in, length));
    xor_bytes(out, in, pad, length);
    if (!encrypting)
        add_to_sum(&ocb->text, padded(out, length));
    wipe(pad, sizeof pad);
}

void ocb_crypt(struct ocb *ocb, struct block_key *key, bool encrypting, uint8_t *out,
               const uint8_t *in, size_t length)
{
    const size_t whole = length - length % OCB_BLOCK;
    _Alignas(64) uint8_t offsets[CHUNK_BYTES];

    for (size_t done = 0; done < whole; done += sizeof offsets) {
        const size_t chunk = min_size(whole - done, sizeof offsets);
        uint8_t *text = out + done;
        const block input_sum = add_offsets(ocb, &ocb->text, offsets, text, in + done, chunk);
        if (encrypting)
            add_to_sum(&ocb->text, input_sum);
        (encrypting ? block_encrypt : block_decrypt)(key, text, text, offsets, chunk / OCB_BLOCK);
        if (!encrypting)
            add_to_sum(&ocb->text, sum_blocks(text, chunk));
    }
    wipe(offsets, min_size(whole, sizeof offsets));
    if (whole < length)
        crypt_partial(ocb, key, encrypting, out + whole, in + whole, length - whole);
}

void ocb_finish(struct ocb *ocb, struct block_key *key, uint8_t tag[OCB_BLOCK])
{
    uint8_t last[2 * OCB_BLOCK];
    const size_t blocks = ocb->aad_buffered > 0 ? 2 : 1;

    store_block(last, load_block(ocb->text.sum) ^ load_block(ocb->text.offset) ^
                          load_block(ocb->l_dollar));
    store_block(last + OCB_BLOCK, padded(ocb->aad_buffer, ocb->aad_buffered) ^
                                      load_block(ocb->aad.offset) ^ load_block(ocb->l_star));
    block_encrypt(key, last, last, NULL, blocks);
    store_block(tag, sum_blocks(last, blocks * OCB_BLOCK) ^ load_block(ocb->aad.sum));
    wipe(last, sizeof last);
}
