/* Errors on OpenSSL's queue. A reason names the cause, and its text says what to do. */
#pragma once

#include <openssl/proverr.h>

#include "os/format.h"
#include "provider/provider.h"

/* Programs may compare these numbers, so new ones go at the end. */
enum reason {
    BAD_SETTING = 1,
    OUT_OF_MEMORY,
    BAD_PARAMETER,
    LATE_PARAMETER,
    MISSING_PARAMETER,
    NO_KEY,
    NO_IV,
    WRONG_KEY_LENGTH,
    WRONG_IV_LENGTH,
    WRONG_TAG_LENGTH,
    WRONG_INPUT_LENGTH,
    WRONG_OUTPUT_LENGTH,
    BAD_PADDING,
    OVERLAPPING_BUFFERS,
    OUTPUT_TOO_SMALL,
    WRONG_ORDER,
    IV_USED,
    NO_TAG,
    AUTHENTICATION_FAILED,
    TOO_MUCH_DATA,
    EQUAL_XTS_KEYS,
    BAD_TREE_SHAPE,
    NO_SEED,
    SELF_TEST_FAILED,
    READ_ONLY,
    IV_NOT_ALLOWED,
    UNFIT_FOR_FORMAT,
};

const OSSL_ITEM *reason_strings(void *provider);

void raise_error(const struct provider *provider, const char *file, int line, const char *function,
                 enum reason reason, const char *format, ...) __attribute__((cold)) OS_FORMAT(6, 7);

/*
 * Raises one of the PROV_R_ reasons of OpenSSL's own algorithms. Programs know a wrong password by
 * the oldest error's code, so call this first, and then FAIL to say more.
 */
void raise_openssl_error(const struct provider *provider, int reason);

static inline int failure(void)
{
    return 0;
}

/* Raises an error, and is 0: OpenSSL's value for failure. */
#define FAIL(provider, ...)                                                                        \
    (raise_error(provider, __FILE__, __LINE__, __func__, __VA_ARGS__), failure())
