/* From a password or a key file to the keys of one file. False means that libcrypto failed. */
#pragma once

#include <openssl/types.h>

#include "command/sealed/format/header.h"

enum {
    STRETCHED_BYTES = 64,
};

struct file_keys {
    enum file_cipher cipher;
    struct {
        uint8_t check[CHECK_BYTES];
        uint8_t key[64]; /* Twofish uses the first half */
    } derived;
};

/* The bytes of memory that stretching takes. */
uint64_t keys_memory(unsigned cost);

/* Runs scrypt, which depends on the header's cost and salt alone. */
bool keys_stretch(OSSL_LIB_CTX *library, uint8_t stretched[STRETCHED_BYTES],
                  const struct header *header, const uint8_t *password, size_t length);

/* The secret is a key file's bytes, or a stretched password. */
bool keys_expand(OSSL_LIB_CTX *library, struct file_keys *keys, const struct header *header,
                 const uint8_t *secret, size_t length);

/* Whether the header has these keys' check value, which binds a file to one secret. */
bool keys_fit(const struct file_keys *keys, const struct header *header);
