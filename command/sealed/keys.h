/* From a password or a key file to the keys of one file. */
#pragma once

#include "command/common/bytes.h"
#include "command/sealed/header.h"

struct file_keys {
    enum file_cipher cipher;
    struct {
        uint8_t check[32];
        uint8_t key[64]; /* Twofish uses the first half */
    } derived;
};

/* The header's cost says which the secret is. Its check value is not read. */
void derive_file_keys(struct file_keys *keys, const struct header *header,
                      const struct bytes *secret);

/* Returns a header with a fresh salt, for a file under these keys. Frees the secret. */
struct header new_file_keys(struct file_keys *keys, enum file_cipher cipher, unsigned cost,
                            struct bytes *secret);
