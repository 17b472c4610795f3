/* Bytes on the heap, which may be secret. */
#pragma once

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
        explicit_bzero(bytes->data, bytes->length);
    free(bytes->data);
    *bytes = (struct bytes){0};
}
