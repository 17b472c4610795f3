/* Key files that are text, which may be a passphrase, and which editors change. */
#pragma once

#include "command/common/bytes.h"

/* Whether a key is plain text, and neither hex nor base64 of 256 bits or more. */
bool key_is_guessable_text(const struct bytes *key);

/* The ways in which one text is commonly saved. Any set of them is a form. */
enum {
    SAVED_WITH_CRLF = 1,
    SAVED_WITH_FINAL_LINE_END = 2,
    SAVED_WITH_MARK = 4,
    SAVED_FORMS = 8,
};

/* Returns a copy of the key as it would be in that form. */
struct bytes key_saved_as(const struct bytes *key, unsigned form);
