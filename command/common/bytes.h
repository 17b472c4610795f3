/* Bytes on the heap, which may be secret. */
#pragma once

#include <openssl/crypto.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

struct bytes {
    uint8_t *data; /* NULL if there are none, which differs from an empty string */
    size_t length;
};

static inline void bytes_free(struct bytes *bytes)
{
    if (bytes->data)
        OPENSSL_cleanse(bytes->data, bytes->length);
    free(bytes->data);
    *bytes = (struct bytes){0};
}

static inline bool bytes_start_with(const struct bytes *bytes, const char *start)
{
    return bytes->length >= strlen(start) && CRYPTO_memcmp(bytes->data, start, strlen(start)) == 0;
}

/* Returns the smaller of the two, which fits a size_t even where `most` does not. */
static inline size_t smaller(size_t size, uint64_t most)
{
    return most < size ? (size_t)most : size;
}
