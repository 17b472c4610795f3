/*
 * In the terms of RFC 7253, section 4:
 *
 *   L_* = E(0), and L_$, L_0, L_1, ... each double the one before    ocb_set_key
 *   Offset_0 = the block that starts at bit `bottom` of Stretch      ocb_start
 *   Offset_i = Offset_{i-1} ^ L_{ntz(i)}                             add_offsets
 *   C_i = Offset_i ^ E(P_i ^ Offset_i), and Checksum ^= P_i          crypt_blocks
 *   Offset_* = Offset_m ^ L_*, and C_* = P_* ^ E(Offset_*)           crypt_partial
 *   HASH(A): Sum ^= E(A_i ^ Offset_i), from an offset of zero        authenticate_blocks
 *   Tag = E(Checksum ^ Offset ^ L_$) ^ HASH(A)                       ocb_finish
 *
 * Between calls, a lane that has taken i blocks holds Offset_i, and its Checksum or Sum so far.
 * Less than a block of associated data waits in `aad_buffer`. Text never waits.
 */
#include "impl/modes/ocb.h"

#include "impl/modes/chunk.h"
#include "impl/modes/doubling.h"

enum {
    /* The loops hold a block in this many vectors at most. */
    MOST_PIECES = OCB_WIDE_BLOCK / sizeof(bytes16),
    /* A longer text would gain less by a guess than it lost by going through a buffer. */
    LONGEST_GUESSED = 2048,
};

void ocb_set_key(struct ocb *ocb, struct block_key *key)
{
    const size_t size = block_size(key);

    memset(ocb->top, 0, sizeof ocb->top);
    block_encrypt_one(key, ocb->l_star, ocb->top);
    double_block(ocb->l[0], ocb->l_star, size);
    for (size_t i = 0; i < OCB_KEPT_LS; i++)
        double_block(ocb->l[i], ocb->l[i == 0 ? 0 : i - 1], size);
}

ALWAYS_INLINE void start(struct ocb *ocb, struct block_key *key, const uint8_t *nonce,
                         size_t length, size_t tag_length, size_t size)
{
    const bool is_wide = size == OCB_WIDE_BLOCK;
    /* The widths differ in the bits for `bottom` and for the tag's length, and in one shift. */
    const unsigned bottom_mask = is_wide ? 255 : 63;
    const size_t stretch_shift = is_wide ? 176 / 8 : 1;
    uint8_t top[OCB_WIDE_BLOCK];

    memset(top, 0, size);
    top[0] = (uint8_t)(is_wide ? 8 * tag_length % 256 : 8 * tag_length % 128 << 1);
    top[size - 1 - length] |= 1;
    memcpy(top + size - length, nonce, length);
    const unsigned bottom = top[size - 1] & bottom_mask;
    top[size - 1] &= ~bottom_mask;
    if (memcmp(top, ocb->top, size) != 0) {
        memcpy(ocb->top, top, size);
        block_encrypt_one(key, ocb->stretch, top);
        xor_bytes(ocb->stretch + size, ocb->stretch, ocb->stretch + stretch_shift, size / 2);
    }

    const uint8_t *window = ocb->stretch + bottom / 64 * 8;
    const unsigned bits = bottom % 64;
    for (size_t at = 0; at < size; at += 8)
        store_be64(ocb->text.offset + at,
                   load_be64(window + at) << bits | load_be64(window + at + 8) >> 1 >> (63 - bits));
    memset(ocb->text.sum, 0, size);
    memset(ocb->aad.offset, 0, size);
    memset(ocb->aad.sum, 0, size);
    ocb->text.blocks = ocb->aad.blocks = ocb->aad_buffered = ocb->guessed_length = 0;
}

void ocb_start(struct ocb *ocb, struct block_key *key, const uint8_t *nonce, size_t length,
               size_t tag_length)
{
    if (block_size(key) == OCB_NARROW_BLOCK)
        start(ocb, key, nonce, length, tag_length, OCB_NARROW_BLOCK);
    else
        start(ocb, key, nonce, length, tag_length, OCB_WIDE_BLOCK);
}

/* Of a chunk's block numbers, at most one has OCB_KEPT_LS trailing zeros or more. */
static void prepare_rare_l(struct ocb *ocb, uint64_t first, uint64_t last, size_t size)
{
    _Static_assert(CHUNK_BYTES / OCB_NARROW_BLOCK <= 1 << OCB_KEPT_LS, "one spare L is enough");
    const uint64_t rare = last >> OCB_KEPT_LS << OCB_KEPT_LS;
    uint8_t *spare = ocb->l[OCB_KEPT_LS];

    if (rare < first)
        return;
    memcpy(spare, ocb->l[OCB_KEPT_LS - 1], size);
    for (int i = OCB_KEPT_LS; i <= __builtin_ctzll(rare); i++)
        double_block(spare, spare, size);
}

/* A lane's offset and sum, while they are in registers. */
struct running_lane {
    bytes16 offset[MOST_PIECES], sum[MOST_PIECES];
};

ALWAYS_INLINE void add_offset(struct running_lane *lane, const uint8_t *l, uint8_t *offset,
                              uint8_t *out, const uint8_t *in, bool sums, size_t size)
{
    UNROLLED
    for (size_t i = 0; i < size / sizeof(bytes16); i++) {
        const bytes16 input = load_bytes16(in + 16 * i);
        lane->offset[i] ^= load_bytes16(l + 16 * i);
        if (sums)
            lane->sum[i] ^= input;
        store_bytes16(offset + 16 * i, lane->offset[i]);
        store_bytes16(out + 16 * i, input ^ lane->offset[i]);
    }
}

ALWAYS_INLINE const uint8_t *l_of_block(const struct ocb *ocb, uint64_t number)
{
    return ocb->l[__builtin_ctzll(number | 1 << OCB_KEPT_LS)];
}

/*
 * out = in XOR the lane's next offsets, which are also written out. If `sums`, `in` is added to the
 * lane's sum.
 */
ALWAYS_INLINE void add_offsets(struct ocb *ocb, struct ocb_lane *lane, uint8_t *offsets,
                               uint8_t *out, const uint8_t *in, size_t length, bool sums,
                               size_t size)
{
    struct running_lane running;
    uint64_t number = lane->blocks;
    size_t at = 0;

    prepare_rare_l(ocb, number + 1, number + length / size, size);
    memcpy(running.offset, lane->offset, size);
    memcpy(running.sum, lane->sum, size);
    /* After a multiple of four blocks, the next three always take L_0, L_1 and L_0. */
    for (; size == OCB_NARROW_BLOCK && number % 4 == 0 && length - at >= 4 * size; number += 4) {
        UNROLLED
        for (size_t i = 1; i <= 4; i++, at += size)
            add_offset(&running, l_of_block(ocb, i < 4 ? i : number + 4), offsets + at, out + at,
                       in + at, sums, size);
    }
    for (; at < length; at += size)
        add_offset(&running, l_of_block(ocb, ++number), offsets + at, out + at, in + at, sums,
                   size);
    memcpy(lane->offset, running.offset, size);
    memcpy(lane->sum, running.sum, size);
    lane->blocks = number;
}

/* Narrow blocks are summed four abreast too, so that no XOR waits for the one before. */
ALWAYS_INLINE void add_to_sum(struct ocb_lane *lane, const uint8_t *data, size_t length,
                              size_t size)
{
    bytes16 sum[MOST_PIECES] = {0};
    size_t at = 0;

    for (; length - at >= OCB_WIDE_BLOCK; at += OCB_WIDE_BLOCK) {
        UNROLLED
        for (size_t i = 0; i < MOST_PIECES; i++)
            sum[i] ^= load_bytes16(data + at + 16 * i);
    }
    for (; at < length; at += OCB_NARROW_BLOCK)
        sum[0] ^= load_bytes16(data + at);
    if (size == OCB_NARROW_BLOCK)
        sum[0] ^= sum[1] ^ sum[2] ^ sum[3];
    xor_bytes(lane->sum, lane->sum, (const uint8_t *)sum, size);
}

/* Adds a partial block, padded with a 1 bit and then zeros. */
static void add_padded(uint8_t *sum, const uint8_t *partial, size_t length)
{
    xor_bytes(sum, sum, partial, length);
    sum[length] ^= 0x80;
}

ALWAYS_INLINE void authenticate_chunk(struct ocb *ocb, struct block_key *key, uint8_t *blocks,
                                      const uint8_t *data, size_t length, size_t size)
{
    add_offsets(ocb, &ocb->aad, blocks, blocks, data, length, false, size);
    block_encrypt(key, blocks, blocks, NULL, length / size);
    add_to_sum(&ocb->aad, blocks, length, size);
}

static void authenticate_blocks(struct ocb *ocb, struct block_key *key, const uint8_t *data,
                                size_t length)
{
    uint8_t *blocks = STACK_BUFFER(min_size(length, CHUNK_BYTES));

    for (size_t done = 0; done < length; done += CHUNK_BYTES) {
        const size_t chunk = min_size(length - done, CHUNK_BYTES);
        if (block_size(key) == OCB_NARROW_BLOCK)
            authenticate_chunk(ocb, key, blocks, data + done, chunk, OCB_NARROW_BLOCK);
        else
            authenticate_chunk(ocb, key, blocks, data + done, chunk, OCB_WIDE_BLOCK);
    }
}

void ocb_authenticate(struct ocb *ocb, struct block_key *key, const uint8_t *data, size_t length)
{
    const size_t size = block_size(key);

    ocb->guessed_length = 0;
    while (length > 0) {
        size_t taken = length & ~(size - 1);
        if (ocb->aad_buffered == 0 && taken > 0) {
            authenticate_blocks(ocb, key, data, taken);
        } else {
            taken = min_size(length, size - ocb->aad_buffered);
            memcpy(ocb->aad_buffer + ocb->aad_buffered, data, taken);
            ocb->aad_buffered = (ocb->aad_buffered + taken) & (size - 1);
            if (ocb->aad_buffered == 0)
                authenticate_blocks(ocb, key, ocb->aad_buffer, size);
        }
        data += taken;
        length -= taken;
    }
}

ALWAYS_INLINE void crypt_chunk(struct ocb *ocb, struct block_key *key, bool encrypting,
                               uint8_t *offsets, uint8_t *out, const uint8_t *in, size_t length,
                               size_t size)
{
    if (encrypting) {
        add_offsets(ocb, &ocb->text, offsets, out, in, length, true, size);
        block_encrypt(key, out, out, offsets, length / size);
    } else {
        add_offsets(ocb, &ocb->text, offsets, out, in, length, false, size);
        block_decrypt(key, out, out, offsets, length / size);
        add_to_sum(&ocb->text, out, length, size);
    }
}

static void crypt_blocks(struct ocb *ocb, struct block_key *key, bool encrypting, uint8_t *out,
                         const uint8_t *in, size_t length)
{
    uint8_t *offsets = STACK_BUFFER(min_size(length, CHUNK_BYTES));

    for (size_t done = 0; done < length; done += CHUNK_BYTES) {
        const size_t chunk = min_size(length - done, CHUNK_BYTES);
        if (block_size(key) == OCB_NARROW_BLOCK)
            crypt_chunk(ocb, key, encrypting, offsets, out + done, in + done, chunk,
                        OCB_NARROW_BLOCK);
        else
            crypt_chunk(ocb, key, encrypting, offsets, out + done, in + done, chunk,
                        OCB_WIDE_BLOCK);
    }
}

static void crypt_partial(struct ocb *ocb, struct block_key *key, bool encrypting, uint8_t *out,
                          const uint8_t *in, size_t length)
{
    uint8_t pad[OCB_WIDE_BLOCK];

    xor_bytes(ocb->text.offset, ocb->text.offset, ocb->l_star, block_size(key));
    block_encrypt_one(key, pad, ocb->text.offset);
    if (encrypting)
        add_padded(ocb->text.sum, in, length);
    xor_bytes(out, in, pad, length);
    if (!encrypting)
        add_padded(ocb->text.sum, out, length);
}

void ocb_crypt(struct ocb *ocb, struct block_key *key, bool encrypting, uint8_t *out,
               const uint8_t *in, size_t length)
{
    const size_t whole = length & ~(block_size(key) - 1);

    ocb->guessed_length = 0;
    if (whole > 0)
        crypt_blocks(ocb, key, encrypting, out, in, whole);
    if (whole < length)
        crypt_partial(ocb, key, encrypting, out + whole, in + whole, length - whole);
}

/*
 * Writes the blocks that end a message and wait for no other, and returns their number: the tag's,
 * then that of the last associated data if it is partial, then the pad of the `length` last bytes.
 */
ALWAYS_INLINE size_t write_ending(const struct ocb *ocb, uint8_t *blocks, const uint8_t *plaintext,
                                  size_t length, size_t size)
{
    uint8_t *next = blocks + size;

    double_block(blocks, ocb->l_star, size);
    xor_bytes(blocks, blocks, ocb->text.sum, size);
    xor_bytes(blocks, blocks, ocb->text.offset, size);
    if (ocb->aad_buffered > 0) {
        xor_bytes(next, ocb->aad.offset, ocb->l_star, size);
        add_padded(next, ocb->aad_buffer, ocb->aad_buffered);
        next += size;
    }
    if (length > 0) {
        xor_bytes(blocks, blocks, ocb->l_star, size);
        add_padded(blocks, plaintext, length);
        xor_bytes(next, ocb->text.offset, ocb->l_star, size);
        next += size;
    }
    return (size_t)(next - blocks) / size;
}

void ocb_encrypt_ahead(struct ocb *ocb, struct block_key *key, uint8_t *out, const uint8_t *in,
                       size_t length, const uint8_t *rest, size_t rest_length)
{
    const size_t size = OCB_NARROW_BLOCK;

    if (ocb->text.blocks > 0 || length > LONGEST_GUESSED) {
        ocb_crypt(ocb, key, true, out, in, length);
        return;
    }
    uint8_t *offsets = STACK_BUFFER(2 * length + sizeof ocb->guess), *blocks = offsets + length;
    add_offsets(ocb, &ocb->text, offsets, blocks, in, length, true, size);
    const size_t ending = write_ending(ocb, blocks + length, rest, rest_length, size);
    block_encrypt(key, blocks, blocks, NULL, length / size + ending);
    xor_bytes(out, blocks, offsets, length);
    for (size_t at = 0; at < ending * size; at += size)
        copy_block(ocb->guess + at, blocks + length + at, size);
    ocb->guessed_length = length + rest_length;
}

ALWAYS_INLINE void finish(struct ocb *ocb, struct block_key *key, uint8_t *out,
                          const uint8_t *plaintext, size_t length, uint8_t *tag, size_t size)
{
    uint8_t computed[OCB_ENDING_BLOCKS * OCB_WIDE_BLOCK];
    const uint8_t *next = ocb->guess;

    if (size != OCB_NARROW_BLOCK || ocb->guessed_length == 0 ||
        ocb->guessed_length != ocb->text.blocks * size + length) {
        block_encrypt(key, computed, computed, NULL,
                      write_ending(ocb, computed, plaintext, length, size));
        next = computed;
    }
    xor_bytes(tag, next, ocb->aad.sum, size);
    if (ocb->aad_buffered > 0) {
        next += size;
        xor_bytes(tag, tag, next, size);
    }
    xor_bytes(out, plaintext, next + size, length);
}

void ocb_finish(struct ocb *ocb, struct block_key *key, bool encrypting, uint8_t *out,
                const uint8_t *in, size_t length, uint8_t *tag)
{
    /* The tag's block holds the last plaintext, so decryption must have its pad first. */
    if (!encrypting && length > 0) {
        crypt_partial(ocb, key, false, out, in, length);
        length = 0;
    }
    if (block_size(key) == OCB_NARROW_BLOCK)
        finish(ocb, key, out, in, length, tag, OCB_NARROW_BLOCK);
    else
        finish(ocb, key, out, in, length, tag, OCB_WIDE_BLOCK);
}
