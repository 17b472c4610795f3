/* What the modes that work on whole blocks share: holding a partial one back, and PKCS#7 padding.
 */
#pragma once

#include "provider/ciphers/chaining.h"

/* The first member of such a mode's state. Its `set_defaults` fills in the last two fields. */
struct blockwise {
    struct stream stream;
    struct pending pending;
    whole_blocks_function *process;
    bool ignores_padding;
};

static inline struct blockwise *blockwise_of(const struct cipher *cipher)
{
    return cipher->state;
}

/* For struct mode. */
void blockwise_after_init(struct cipher *cipher, struct changes changes);
int blockwise_update(struct cipher *cipher, const struct buffers *buffers);
int blockwise_finish(struct cipher *cipher, const struct buffers *buffers);
int blockwise_one_shot(struct cipher *cipher, const struct buffers *buffers);

#define BLOCKWISE_MODE                                                                             \
    CHAINING_MODE, .reports_block = true, .after_init = blockwise_after_init,                      \
                   .update = blockwise_update, .finish = blockwise_finish,                         \
                   .one_shot = blockwise_one_shot
