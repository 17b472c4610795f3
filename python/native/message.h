/*
 * One message in a mode without a tag. Blocks are gathered and padded here, since the provider
 * can do neither for a cipher that hides its true block from OpenSSL.
 */
#pragma once

#include "python/native/keyed.h"

enum padding {
    PADDING_PKCS7,
    PADDING_ZERO,
    PADDING_NONE,
};

enum {
    LONGEST_BLOCK = 128
};

struct message {
    struct keyed *keyed;
    bool encrypting;
    enum padding padding;
    struct lease lease;
    uint64_t length; /* so far */
    /* What waits for more: part of a block, or a whole one that may be the padded last. */
    uint8_t pending[LONGEST_BLOCK];
    size_t pending_length;
    /* All of the text, for a mode that takes one update. */
    uint8_t *held;
    size_t held_room;
};

/* Each gives bytes. After a failure, only `message_clear` may follow. */
PyObject *message_update(struct message *message, const Py_buffer *data);
PyObject *message_finish(struct message *message);
/* Both in one, for a message that has had no update. */
PyObject *message_whole(struct message *message, const Py_buffer *data);

void message_clear(struct message *message, bool went_well);
