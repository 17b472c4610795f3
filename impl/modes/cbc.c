#include "impl/modes/cbc.h"

#include "impl/modes/chunk.h"

void cbc_encrypt(struct block_key *key, uint8_t *iv, uint8_t *out, const uint8_t *in, size_t blocks)
{
    block_chain(key, iv, out, in, blocks);
}

void cbc_decrypt(struct block_key *key, uint8_t *iv, uint8_t *out, const uint8_t *in, size_t blocks)
{
    const size_t size = block_size(key);
    uint8_t *previous = STACK_BUFFER(min_size(blocks * size, CHUNK_BYTES));

    for (size_t left = blocks * size; left > 0;) {
        const size_t length = min_size(left, CHUNK_BYTES);
        delay_by_one_block(previous, iv, in, length, size);
        block_decrypt(key, out, in, previous, whole_blocks(key, length));
        out += length;
        in += length;
        left -= length;
    }
}

/* Where the parts of a message's last two blocks are. */
struct ending {
    size_t start;               /* of the two */
    size_t partial;             /* bytes in the last plaintext block, from 1 to a whole block */
    size_t stolen_at, whole_at; /* the ciphertext block that is cut short, and the other */
};

static struct ending find_ending(enum cts_variant variant, size_t size, size_t length)
{
    const size_t partial = (length - 1) % size + 1, start = length - partial - size;
    const bool swapped = variant == CTS_CS3 || (variant == CTS_CS2 && partial < size);
    return (struct ending){start, partial, start + (swapped ? size : 0),
                           start + (swapped ? 0 : partial)};
}

void cts_encrypt(struct block_key *key, enum cts_variant variant, uint8_t *iv, uint8_t *out,
                 const uint8_t *in, size_t length)
{
    const size_t size = block_size(key);
    if (length == size) {
        cbc_encrypt(key, iv, out, in, 1);
        return;
    }

    const struct ending ending = find_ending(variant, size, length);
    uint8_t last_two[2 * MAX_BLOCK_BYTES] = {0};
    cbc_encrypt(key, iv, out, in, ending.start / size);
    memcpy(last_two, in + ending.start, size + ending.partial);
    cbc_encrypt(key, iv, last_two, last_two, 2);
    memcpy(out + ending.stolen_at, last_two, ending.partial);
    memcpy(out + ending.whole_at, last_two + size, size);
}

void cts_decrypt(struct block_key *key, enum cts_variant variant, uint8_t *iv, uint8_t *out,
                 const uint8_t *in, size_t length)
{
    const size_t size = block_size(key);
    if (length == size) {
        cbc_decrypt(key, iv, out, in, 1);
        return;
    }

    const struct ending ending = find_ending(variant, size, length);
    uint8_t last_two[2 * MAX_BLOCK_BYTES];
    cbc_decrypt(key, iv, out, in, ending.start / size);
    /* The last block was padded with zeros, so decrypting it reveals the stolen bytes. */
    memcpy(last_two + size, in + ending.whole_at, size);
    block_decrypt(key, last_two, last_two + size, NULL, 1);
    memcpy(last_two, in + ending.stolen_at, ending.partial);
    cbc_decrypt(key, iv, last_two, last_two, 2);
    memcpy(out + ending.start, last_two, size + ending.partial);
}
