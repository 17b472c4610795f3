/*
 * The value in an OSSL_PARAM, by the rules of OSSL_PARAM(3). These stand in for libcrypto's
 * accessors, so that the module need not link any one libcrypto. They raise no errors.
 */
#pragma once

#include <openssl/core.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* For names this short, a call to strcmp would cost a 64-byte AEAD message one part in a hundred.
 */
static inline bool is_named(const OSSL_PARAM *param, const char *name)
{
    size_t at = 0;
    while (name[at] && param->key[at] == name[at])
        at++;
    return param->key[at] == name[at];
}

/* The first of that name, or NULL. The list may be NULL too. */
const OSSL_PARAM *param_find(const OSSL_PARAM list[], const char *name);

/* From a signed or unsigned integer of any size, or a double, if it has exactly such a value. */
bool param_get_number(const OSSL_PARAM *param, uint64_t *value);
bool param_get_text(const OSSL_PARAM *param, char *text, size_t room);

/* A parameter without a buffer asks only for the size. */
bool param_set_number(OSSL_PARAM *param, uint64_t value);
/* As a copy or as a pointer, whichever was asked for. */
bool param_set_octets(OSSL_PARAM *param, const void *value, size_t length);
bool param_set_text(OSSL_PARAM *param, const char *text);
bool param_set_text_pointer(OSSL_PARAM *param, const char *text);
