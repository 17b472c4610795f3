/* From a password or a key file to the keys of one file. */
#pragma once

#include "command/common/bytes.h"
#include "command/sealed/header.h"

struct file_keys {
    uint8_t check[32];
    uint8_t cipher[64]; /* Twofish uses the first half */
};

/* The header's cost says which the secret is. Its check value is not read. */
void derive_file_keys(struct file_keys *keys, const struct header *header,
                      const struct bytes *secret);
