/*
 * EVP_SKEY, on OpenSSL 3.5 and later. OpenSSL hands a cipher or MAC only keys that its own
 * provider holds, so Seine has a key type of its own: plain bytes.
 */
#pragma once

#include "provider/memory.h"

struct secret_key {
    const struct provider *provider;
    struct owned_bytes bytes;
};

extern const OSSL_ALGORITHM secret_key_algorithms[];

/* NULL stands for no key, and an empty key is not NULL. */
static inline const uint8_t *secret_key_data(const struct secret_key *key)
{
    return !key ? NULL : key->bytes.data ? key->bytes.data : (const uint8_t *)"";
}

static inline size_t secret_key_length(const struct secret_key *key)
{
    return key ? key->bytes.length : 0;
}
