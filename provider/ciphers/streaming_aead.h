/*
 * GCM's sequence of calls, which EAX follows too: associated data, then text, both in any pieces,
 * and then a tag of any length up to a block.
 */
#pragma once

#include <openssl/evp.h>

#include "provider/ciphers/aead.h"

struct streaming_steps {
    void (*set_key)(struct cipher *cipher);
    void (*start)(struct cipher *cipher);
    /* These two are given some data. `crypt` checks its own buffers. */
    int (*authenticate)(struct cipher *cipher, const struct buffers *buffers);
    int (*crypt)(struct cipher *cipher, const struct buffers *buffers);
    /* Writes one block. */
    void (*compute_tag)(struct cipher *cipher, uint8_t *tag);
};

int streaming_update(const struct streaming_steps *steps, struct cipher *cipher,
                     const struct buffers *buffers);
int streaming_finish(const struct streaming_steps *steps, struct cipher *cipher);

extern const struct cipher_param streaming_params[];

/* It reports GCM's mode: for a mode that they do not know, PHP and Node drop the tag. */
#define STREAMING_AEAD_MODE                                                                        \
    AEAD_MODE, .evp_mode = EVP_CIPH_GCM_MODE, .ignores_empty_update = true, .keys = 1,             \
               .set_defaults = aead_set_defaults, .before_init = aead_before_init,                 \
               .before_tweak = aead_before_tweak, .one_shot = aead_one_shot,                       \
               .params = streaming_params
