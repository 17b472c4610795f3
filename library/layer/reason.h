/*
 * Why a call into the layer failed. The layer is private to the command and the Python package. It
 * never prints, exits or raises: each of them words these reasons in its own terms.
 */
#pragma once

enum reason {
    ALL_WELL,
    PROVIDER_FAILED, /* OpenSSL's error queue has the explanation. */
    NO_MEMORY,
    BAD_SETTING,

    /* The arguments break a rule. */
    WRONG_KEY_LENGTH,
    WRONG_TWEAK_LENGTH,
    WRONG_TAG_LENGTH,
    UNKNOWN_PADDING,
    MISSING_IV,
    MISSING_CTS_MODE,
    UNUSED_IV,
    UNUSED_TWEAK,
    UNUSED_PADDING,
    UNUSED_CTS_MODE,
    STRING_TOO_LONG,

    /* The input is at fault. */
    TEXT_TOO_LONG,
    KEY_WORN_OUT,
    EMPTY_TEXT,
    PARTIAL_BLOCK,
    SHORTER_THAN_TAG,
    WRONG_TAG,
    WRONG_PADDING,
};

/* Takes the result of a call to EVP. */
static inline enum reason reason_of(int result)
{
    return result > 0 ? ALL_WELL : PROVIDER_FAILED;
}
