/* What a cipher says of itself, beyond the sizes that it advertises to stock programs. */
#pragma once

#include <seine.h>
#include <stdbool.h>
#include <stddef.h>

struct cipher_facts {
    char name[32];
    size_t key_length, min_key_length, max_key_length, iv_length, block_size;
    size_t max_tag_length; /* 0 if it has no tag */
    unsigned traits;
    bool steals_ciphertext;
};

/* Takes any of a cipher's names, and refuses an unknown one. */
struct cipher_facts look_up_cipher(const char *name);

static inline bool has_trait(const struct cipher_facts *cipher, unsigned trait)
{
    return (cipher->traits & trait) != 0;
}
