/* Input that must wait for more: part of a block, a block that may hold the padding, or all. */
#pragma once

#include "library/layer/message.h"

/* It starts zeroed. Once it has data, MAX_GROWTH more bytes fit, so it can be finished in place. */
struct held {
    uint8_t *data;
    size_t length, room;
};

/* Makes room for `more` bytes after those that are held. It leaves no copy of a text behind. */
enum reason held_reserve(struct held *held, const struct message *message, size_t more);
void held_clear(struct held *held);

/* How many bytes held_update will give for a piece of this length. */
size_t held_ready(const struct held *held, const struct message *message, size_t length);

/*
 * Takes a piece of any length, in a mode without a tag. `out` lies apart from it. What is held at
 * the end goes to message_finish.
 */
enum reason held_update(struct held *held, struct message *message, uint8_t *out, const uint8_t *in,
                        size_t length);
