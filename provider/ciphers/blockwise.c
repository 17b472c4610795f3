#include "provider/ciphers/blockwise.h"

#include "impl/modes/padding.h"
#include "provider/ciphers/usage.h"

void blockwise_after_init(struct cipher *cipher, struct changes changes)
{
    blockwise_of(cipher)->pending.length = 0;
    chaining_after_init(cipher, changes);
}

static bool pads(const struct cipher *cipher)
{
    return cipher->padding && !blockwise_of(cipher)->ignores_padding &&
           !cipher->algorithm->primitive->hides_block;
}

int blockwise_one_shot(struct cipher *cipher, const struct buffers *buffers)
{
    const struct blockwise *state = blockwise_of(cipher);
    const size_t size = block_size(&cipher->keys[0]);

    if (buffers->length == 0)
        return 1;
    if (buffers->length & (size - 1))
        return FAIL(cipher->provider, WRONG_INPUT_LENGTH,
                    "%s takes whole blocks of %zu bytes here, not %zu bytes; CTR takes any length",
                    cipher->algorithm->name, size, buffers->length);
    if (!cipher_check_iv(cipher) || !spend_allowance(cipher, buffers->length) ||
        !check_buffers(cipher, buffers))
        return 0;
    state->process(cipher, buffers->out, buffers->in, buffers->length);
    *buffers->written = buffers->length;
    return 1;
}

int blockwise_update(struct cipher *cipher, const struct buffers *buffers)
{
    struct blockwise *state = blockwise_of(cipher);
    struct pending *pending = &state->pending;
    const size_t size = block_size(&cipher->keys[0]), total = pending->length + buffers->length;
    size_t kept = total & (size - 1);

    if (kept == 0 && total > 0 && !cipher->encrypting && pads(cipher))
        kept = size;
    /* With a reported block size of 1, final is given no room, so nothing can be kept for it. */
    if (cipher->algorithm->primitive->hides_block || (kept == 0 && pending->length == 0))
        return blockwise_one_shot(cipher, buffers);
    return cipher_check_iv(cipher) && spend_allowance(cipher, buffers->length) &&
           process_gathered(cipher, pending, buffers, kept, state->process);
}

int blockwise_finish(struct cipher *cipher, const struct buffers *buffers)
{
    struct blockwise *state = blockwise_of(cipher);
    struct pending *pending = &state->pending;
    const size_t size = block_size(&cipher->keys[0]);
    const bool adds_padding = cipher->encrypting && pads(cipher);
    size_t length = size;

    if (pending->length == 0 && !pads(cipher))
        return 1;
    if (pending->length != size && !adds_padding) {
        raise_openssl_error(cipher->provider, PROV_R_WRONG_FINAL_BLOCK_LENGTH);
        return FAIL(cipher->provider, WRONG_INPUT_LENGTH,
                    cipher->encrypting
                        ? "without padding, the input must be whole blocks of %zu bytes"
                        : "the ciphertext is truncated: it must be whole blocks of %zu bytes",
                    size);
    }
    if (!cipher_check_iv(cipher) || !check_room(cipher, buffers, size) ||
        !spend_allowance(cipher, size - pending->length))
        return 0;

    if (adds_padding)
        padding_add(pending->bytes, pending->length, size);
    pending->length = 0;
    state->process(cipher, pending->bytes, pending->bytes, size);
    if (!cipher->encrypting && pads(cipher)) {
        const size_t padding = padding_length(pending->bytes, size);
        if (padding == 0) {
            wipe(pending->bytes, sizeof pending->bytes);
            raise_openssl_error(cipher->provider, PROV_R_BAD_DECRYPT);
            return FAIL(
                cipher->provider, BAD_PADDING,
                "the key, IV or password is wrong, the data is damaged, or it was not padded");
        }
        length -= padding;
    }
    memcpy(buffers->out, pending->bytes, length);
    *buffers->written = length;
    return 1;
}
