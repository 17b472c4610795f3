/* One call to an authenticated mode, whose tag must keep a length that the mode can compute. */
#pragma once

#include "tests/proofs/model/cipher.h"

/* The modes have functions of this name too. */
#define get_tag get_whole_tag
#include "provider/ciphers/aead.c"
#undef get_tag

static inline bool make_any_aead_call(struct cipher *cipher)
{
    const struct aead *aead = aead_of(cipher);

    ASSUME(aead->tag_length <= BLOCK && (unsigned)aead->phase <= AEAD_SPOILED);
    const bool gave_text = make_any_call(cipher);
    REQUIRE(aead->tag_length <= BLOCK && (unsigned)aead->phase <= AEAD_SPOILED);
    return gave_text;
}

#define TAG_AND_IV (ARRAY(context.state.aead.tag) | ARRAY(context.cipher.iv))
