/* Seine's algorithms by name, and what a cipher is beyond the sizes that it advertises. */
#pragma once

#include <seine.h>

#include "library/layer/context.h"

struct cipher_facts {
    EVP_CIPHER *method; /* The caller frees it, and the name goes with it. */
    const char *name;
    size_t key_length, min_key_length, max_key_length, iv_length, block_size;
    size_t tag_length, min_tag_length,
        max_tag_length;     /* A mode without a tag has a maximum of 0. */
    uint64_t max_encrypted; /* One key may encrypt this much. Without a limit it is UINT64_MAX. */
    unsigned traits;
    bool steals_ciphertext, wraps;
};

/* Takes any of a cipher's names. It is false, and leaves nothing to free, for any other name. */
bool find_cipher(struct cipher_facts *cipher, const char *name);

/* It is NULL for a name that is none of Seine's MACs, and if memory runs out. */
EVP_MAC_CTX *new_mac_context(const char *name);

static inline bool has_trait(const struct cipher_facts *cipher, unsigned trait)
{
    return (cipher->traits & trait) != 0;
}
