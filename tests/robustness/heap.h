/* Replaces libcrypto's allocator, which Seine uses too, to count, inspect and fail allocations. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct heap {
    size_t attempts;
    size_t live_blocks;
    /* Attempts from `first_failure` to `last_failure` fail. They count from 1. */
    size_t first_failure, last_failure;
    bool fails_only_seine;
    size_t failures;

    /* Of the allocations that Seine's own source files asked for. */
    struct {
        size_t attempts, failures, live_bytes, peak_bytes;
    } seine;
    const unsigned char *newest; /* of Seine's blocks */
    /* Sees each of Seine's blocks as it is freed. A block starts as zeros. */
    void (*before_free)(const unsigned char *block, size_t size);
};

extern struct heap heap;

/* Must come before any other call to libcrypto. For programs of one thread. */
bool heap_install(void);

/* Frees the error queue, whose buffers would otherwise look like leaks. */
size_t heap_settled_blocks(void);
