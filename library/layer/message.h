/*
 * One message under a keyed cipher, with its padding or its tag. Its input is the text when it
 * encrypts, and all that encryption gave when it decrypts. No buffer is NULL, and `out` either is
 * `in` or lies apart from it. After a failure, only message_end may follow.
 */
#pragma once

#include "library/layer/keyed.h"

enum {
    /* An output outgrows its input by at most this: a tag, padding, or a key wrap's header. */
    MAX_GROWTH = MAX_BLOCK_BYTES,
};

struct message {
    struct keyed *keyed;
    struct lease lease;
    bool encrypting, is_complete;
    uint64_t charged; /* The key has been charged for this much of the text. */
    uint64_t length;  /* This much of the input has been processed. */
    uint64_t checked; /* This is the input's size at the last check, for a front end's words. */
};

/* Threads must take turns at these two under one key. The end is due even if the start failed. */
enum reason message_start(struct message *message, struct keyed *keyed, struct span iv,
                          bool encrypting);
void message_end(struct message *message);

/*
 * Checks an input that has at least `size` bytes, or exactly that many if it `is_whole`. A text
 * that passes counts towards the key's limit.
 */
enum reason message_check(struct message *message, uint64_t size, bool is_whole);

/* Takes a string of associated data. CCM needs the whole input's `size`, which passed the check. */
enum reason message_authenticate(struct message *message, struct span string, size_t size);

/*
 * Gives `length` bytes for as many, which passed the check. They are whole blocks if the mode needs
 * those, and hold no padding or tag. A mode that takes one update gets all in message_finish.
 */
enum reason message_update(struct message *message, uint8_t *out, const uint8_t *in, size_t length);

/* The room that message_finish needs. It fills all of it, unless it strips padding or wraps. */
size_t message_room(const struct message *message, size_t length);

/* Takes the rest of the input. A failure leaves nothing of the text in `out`. */
enum reason message_finish(struct message *message, uint8_t *out, size_t *written,
                           const uint8_t *in, size_t length);

static inline bool message_has(const struct message *message, unsigned trait)
{
    return has_trait(&message->keyed->facts, trait);
}

static inline bool message_strips_padding(const struct message *message)
{
    return !message->encrypting && message->keyed->padding != PADDING_NONE;
}

/* How many bytes of the input are its tag. */
static inline size_t message_input_tag(const struct message *message)
{
    return message->encrypting ? 0 : message->keyed->tag_length;
}
