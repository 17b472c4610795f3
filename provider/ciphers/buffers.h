/* Checks on the caller's buffers, and the gathering of input into whole blocks. */
#pragma once

#include "provider/ciphers/context.h"

/* Input that does not yet make a whole block, or a block held back because it may be padding. */
struct pending {
    uint8_t bytes[16];
    size_t length;
};

/* For an update that writes as much as it reads: enough room, and no overlap but in place. */
int check_buffers(const struct cipher *cipher, const struct buffers *buffers);

/* For associated data. */
int check_input(const struct cipher *cipher, const struct buffers *buffers);

typedef void whole_blocks_function(struct cipher *cipher, uint8_t *out, const uint8_t *in,
                                   size_t length);

/*
 * Passes what is pending and then the input to `process`, except for the last `kept` bytes, which
 * become what is pending. Works in place, and with an output that trails by the pending bytes.
 */
int process_gathered(struct cipher *cipher, struct pending *pending, const struct buffers *buffers,
                     size_t kept, whole_blocks_function *process);

/* Whether `length` bytes can be written. */
int check_room(const struct cipher *cipher, const struct buffers *buffers, size_t length);
