/* Algorithms by name, and what the provider says of each. */
#pragma once

#include "python/native/library.h"

struct cipher_facts {
    const char *name; /* it lasts as long as the EVP_CIPHER */
    unsigned traits;
    size_t key_length, shortest_key, longest_key, iv_length, block_size, longest_tag;
};

static inline bool has_trait(const struct cipher_facts *facts, unsigned trait)
{
    return (facts->traits & trait) != 0;
}

static inline size_t usual_tag_length(const struct cipher_facts *facts)
{
    return Py_MIN(facts->longest_tag, 16);
}

EVP_CIPHER *fetch_cipher(const char *name, bool is_authenticated, struct cipher_facts *facts);
EVP_MAC *fetch_cmac(const char *name);
