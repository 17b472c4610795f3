#include "impl/modes/cmac.h"

#include "impl/modes/doubling.h"

void cmac_set_key(struct cmac *cmac, struct block_key *key)
{
    memset(cmac->subkey, 0, block_size(key));
    block_encrypt_one(key, cmac->subkey, cmac->subkey);
    double_block(cmac->subkey, cmac->subkey, block_size(key));
}

void cmac_start(struct cmac *cmac, const struct block_key *key)
{
    memset(cmac->state, 0, block_size(key));
    cmac->buffered = 0;
}

void cmac_resume(struct cmac *cmac, const struct block_key *key, const uint8_t *state)
{
    copy_block(cmac->state, state, block_size(key));
    cmac->buffered = 0;
}

void cmac_update(struct cmac *cmac, struct block_key *key, const uint8_t *data, size_t length)
{
    const size_t size = block_size(key);

    while (length > 0) {
        size_t taken;
        if (cmac->buffered == size) {
            block_chain(key, cmac->state, NULL, cmac->buffer, 1);
            cmac->buffered = 0;
        }
        if (cmac->buffered == 0 && length > size) {
            taken = (length - 1) & ~(size - 1);
            block_chain(key, cmac->state, NULL, data, whole_blocks(key, taken));
        } else {
            taken = min_size(length, size - cmac->buffered);
            memcpy(cmac->buffer + cmac->buffered, data, taken);
            cmac->buffered += taken;
        }
        data += taken;
        length -= taken;
    }
}

uint8_t *cmac_last_block(struct cmac *cmac, const struct block_key *key)
{
    const size_t size = block_size(key);

    if (cmac->buffered == size) {
        xor_bytes(cmac->buffer, cmac->buffer, cmac->subkey, size);
    } else {
        memset(cmac->buffer + cmac->buffered, 0, size - cmac->buffered);
        cmac->buffer[cmac->buffered] = 0x80;
        xor_bytes(cmac->state, cmac->state, cmac->buffer, size);
        double_block(cmac->buffer, cmac->subkey, size);
    }
    xor_bytes(cmac->state, cmac->state, cmac->buffer, size);
    return cmac->state;
}

const uint8_t *cmac_finish(struct cmac *cmac, struct block_key *key)
{
    block_encrypt_one(key, cmac->state, cmac_last_block(cmac, key));
    return cmac->state;
}
