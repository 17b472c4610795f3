/* A message of library/layer/, under any cipher and options that keyed.c lets through. */
#pragma once

#include "tests/proofs/model/sizes.h"

#include "library/layer/message.h"

static struct keyed keyed;
static struct message message;

enum reason charge_key(struct keyed *key, struct lease *lease, uint64_t length)
{
    return nondet_size() ? KEY_WORN_OUT : ALL_WELL;
}

static inline void use_any_message(void)
{
    block_bits = nondet_size() & 7;
    keyed.facts.block_size = BLOCK;
    keyed.tag_length = any_up_to(MAX_BLOCK_BYTES);
    keyed.padding = any_up_to(PADDING_NONE);
    message.keyed = &keyed;
    if (keyed.padding != PADDING_NONE)
        ASSUME(message_has(&message, SEINE_TRAIT_WHOLE_BLOCKS) && keyed.tag_length == 0 &&
               !keyed.facts.wraps);
}
