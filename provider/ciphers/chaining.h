/* What the classic modes share: a register that starts as the IV, and carries over between calls.
 */
#pragma once

#include "impl/modes/stream.h"
#include "provider/ciphers/buffers.h"

/* The first member of such a mode's state. */
static inline struct stream *stream_of(const struct cipher *cipher)
{
    return cipher->state;
}

/* For struct mode. Every init returns to the IV last given. */
int chaining_check_iv_length(const struct cipher *cipher, size_t length);
void chaining_after_init(struct cipher *cipher, struct changes changes);
extern const struct cipher_param chaining_params[];

/* For the modes that can stop within a block: a `before_tweak`, and the getter of `num`. */
int chaining_check_boundary(struct cipher *cipher);
int chaining_get_position(struct cipher *cipher, OSSL_PARAM *param);

#define CHAINING_MODE .keys = 1, .shared_params = chaining_params
