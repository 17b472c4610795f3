#include "tests/robustness/heap.h"

#include <openssl/crypto.h>
#include <stdlib.h>

#include "impl/bytes.h"

struct header {
    _Alignas(max_align_t) size_t size;
    bool is_seines;
};

struct heap heap;

static bool must_fail(bool is_seines)
{
    heap.seine.attempts += is_seines;
    if (heap.fails_only_seine && !is_seines)
        return false;
    heap.attempts++;
    if (heap.attempts < heap.first_failure || heap.attempts > heap.last_failure)
        return false;
    heap.failures++;
    heap.seine.failures += is_seines;
    return true;
}

static void *allocate(size_t size, const char *file, int line)
{
    /* libcrypto's own folder is providers/. */
    const bool is_seines = file && (strstr(file, "provider/") || strstr(file, "library/layer/"));
    struct header *header =
        size == 0 || must_fail(is_seines) ? NULL : calloc(1, sizeof *header + size);

    (void)line;
    if (!header)
        return NULL;
    *header = (struct header){size, is_seines};
    heap.live_blocks++;
    if (is_seines)
        heap.newest = (const unsigned char *)(header + 1);
    heap.seine.live_bytes += is_seines ? size : 0;
    if (heap.seine.live_bytes > heap.seine.peak_bytes)
        heap.seine.peak_bytes = heap.seine.live_bytes;
    return header + 1;
}

static void release(void *block, const char *file, int line)
{
    (void)file, (void)line;
    if (!block)
        return;
    struct header *header = (struct header *)block - 1;
    heap.live_blocks--;
    heap.seine.live_bytes -= header->is_seines ? header->size : 0;
    if (header->is_seines && heap.before_free)
        heap.before_free(block, header->size);
    free(header);
}

static void *reallocate(void *block, size_t size, const char *file, int line)
{
    void *moved = allocate(size, file, line);
    if (moved && block)
        memcpy(moved, block, min_size(size, ((struct header *)block - 1)->size));
    if (moved || size == 0)
        release(block, file, line);
    return moved;
}

bool heap_install(void)
{
    return CRYPTO_set_mem_functions(allocate, reallocate, release);
}

size_t heap_settled_blocks(void)
{
    OPENSSL_thread_stop();
    return heap.live_blocks;
}
