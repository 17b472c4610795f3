/* Hashes one file after another. Each thread needs a hasher of its own. */
#pragma once

#include <openssl/evp.h>

#include "command/common/bytes.h"
#include "command/sum/algorithm.h"

struct hash_settings {
    struct bytes key;
    const char *custom; /* or NULL */
};

/* Zeroed, but for the settings, before its first use. */
struct hasher {
    const struct hash_settings *settings;
    struct algorithm algorithm; /* that the context is set up for */
    EVP_MAC_CTX *context;
    uint8_t *buffer;
};

/* Returns 0, or the error of the input. */
int hash_file(struct hasher *hasher, uint8_t *digest, const char *path, struct algorithm algorithm,
              size_t threads);

void hasher_clear(struct hasher *hasher);
