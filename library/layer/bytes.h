/* A caller's bytes, and impl's helpers and sizes for them. */
#pragma once

#include "impl/bytes.h"

/* `data` is NULL for an argument that was left out, which differs from an empty one. */
struct span {
    const uint8_t *data;
    size_t length;
};
