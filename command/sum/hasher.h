/* Hashes one file after another. Each thread needs a hasher of its own. */
#pragma once

#include <openssl/evp.h>

#include "command/common/bytes.h"
#include "command/common/input.h"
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

/* The digest is of no use if the input then has an error. */
void hash_input(struct hasher *hasher, uint8_t *digest, struct input *input,
                struct algorithm algorithm, size_t threads);

void hasher_clear(struct hasher *hasher);
