#include "os/sectors.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* This is a multiple of every disk's own sector. */
    SECTOR = 4096,
    MAX_SPAN = 1024 * 1024,
};

/* The sectors around a range, in memory that is aligned as drivers want it. */
struct span {
    uint8_t *memory, *sectors;
    uint64_t start;
    size_t size;
    size_t offset, length; /* of the range */
};

static size_t least(size_t size, uint64_t most)
{
    return most < size ? (size_t)most : size;
}

static bool open_span(struct span *span, const struct disk *disk, size_t length)
{
    span->offset = disk->position % SECTOR;
    span->start = disk->position - span->offset;
    span->length = least(least(length, MAX_SPAN - span->offset), disk->size - disk->position);
    span->size = least((span->offset + span->length + SECTOR - 1) / SECTOR * SECTOR,
                       disk->size - span->start);
    span->memory = malloc(span->size + SECTOR);
    if (!span->memory)
        return false;
    span->sectors = span->memory + (SECTOR - (uintptr_t)span->memory % SECTOR);
    return true;
}

static ptrdiff_t close_span(const struct span *span, struct disk *disk, bool is_done)
{
    /* The compiler would drop a direct call, since the memory is about to be freed. */
    static void *(*const volatile wipe)(void *, int, size_t) = memset;

    wipe(span->sectors, 0, span->size);
    free(span->memory);
    disk->position += is_done ? span->length : 0;
    return is_done ? (ptrdiff_t)span->length : -1;
}

ptrdiff_t sectors_read(struct disk *disk, void *buffer, size_t size)
{
    struct span span;

    if (disk->position >= disk->size)
        return 0;
    if (!open_span(&span, disk, size))
        return -1;
    const bool is_read = disk->read(disk->file, span.sectors, span.size, span.start);
    if (is_read)
        memcpy(buffer, span.sectors + span.offset, span.length);
    return close_span(&span, disk, is_read);
}

ptrdiff_t sectors_write(struct disk *disk, const void *data, size_t length)
{
    struct span span;

    errno = ENOSPC;
    if (disk->position >= disk->size || !open_span(&span, disk, length))
        return -1;
    const bool has_the_rest =
        span.length == span.size || disk->read(disk->file, span.sectors, span.size, span.start);
    memcpy(span.sectors + span.offset, data, span.length);
    return close_span(&span, disk,
                      has_the_rest && disk->write(disk->file, span.sectors, span.size, span.start));
}
