#include "library/layer/held.h"

enum {
    /* A mode that holds at most a block then never needs more. */
    FIRST_ROOM = MAX_BLOCK_BYTES + MAX_GROWTH
};

static size_t used_room(const struct held *held)
{
    return min_size(held->room, held->length + MAX_GROWTH);
}

enum reason held_reserve(struct held *held, const struct message *message, size_t more)
{
    if (more > SIZE_MAX - MAX_GROWTH - held->length)
        return NO_MEMORY;
    const size_t needed = held->length + more + MAX_GROWTH;
    if (needed <= held->room)
        return ALL_WELL;

    const size_t doubled = held->room > 0 ? 2 * held->room : FIRST_ROOM;
    const size_t room = held->room <= SIZE_MAX / 2 && doubled > needed ? doubled : needed;
    /* Ciphertext needs no wipe, so the system may move its pages and save the copy. */
    uint8_t *grown = message->encrypting ? OPENSSL_clear_realloc(held->data, used_room(held), room)
                                         : OPENSSL_realloc(held->data, room);
    if (!grown)
        return NO_MEMORY;
    held->data = grown;
    held->room = room;
    return ALL_WELL;
}

void held_clear(struct held *held)
{
    if (held->data)
        wipe(held->data, used_room(held));
    OPENSSL_free(held->data);
    *held = (struct held){0};
}

static enum reason hold(struct held *held, const struct message *message, const uint8_t *in,
                        size_t length)
{
    if (length == 0)
        return ALL_WELL;
    if (held_reserve(held, message, length))
        return NO_MEMORY;
    memcpy(held->data + held->length, in, length);
    held->length += length;
    return ALL_WELL;
}

size_t held_ready(const struct held *held, const struct message *message, size_t length)
{
    const size_t available = held->length + length;

    if (message_has(message, SEINE_TRAIT_ONE_UPDATE) || available == 0)
        return 0;
    if (!message_has(message, SEINE_TRAIT_WHOLE_BLOCKS))
        return available;
    /* The last whole block may be the one with the padding, unless a byte follows it. */
    return (available - message_strips_padding(message)) & ~(message->keyed->facts.block_size - 1);
}

enum reason held_update(struct held *held, struct message *message, uint8_t *out, const uint8_t *in,
                        size_t length)
{
    size_t ready = held_ready(held, message, length);
    enum reason reason = message_check(message, message->length + held->length + length, false);

    if (!reason && ready > 0 && held->length > 0) {
        const size_t block = message->keyed->facts.block_size, missing = block - held->length;

        /* The room for growth is at least a block. */
        memcpy(held->data + held->length, in, missing);
        held->length = 0;
        reason = message_update(message, out, held->data, block);
        out += block;
        ready -= block;
        in += missing;
        length -= missing;
    }
    if (!reason)
        reason = message_update(message, out, in, ready);
    return reason ? reason : hold(held, message, in + ready, length - ready);
}
