#include "os/windows/disk.h"

#include <string.h>
#include <winioctl.h>

#include "os/windows/error.h"

enum {
    /* A multiple of every disk's own sector. */
    SECTOR = 4096,
    MAX_SPAN = 1024 * 1024,
};

/* The sectors around a range, in memory that is aligned as drivers want it. */
struct span {
    uint8_t *sectors;
    uint64_t start;
    size_t size;
    size_t offset, length; /* of the range */
};

struct disk disk_behind(HANDLE handle)
{
    GET_LENGTH_INFORMATION info;
    DWORD size;

    if (!DeviceIoControl(handle, IOCTL_DISK_GET_LENGTH_INFO, NULL, 0, &info, sizeof info, &size,
                         NULL))
        return (struct disk){0};
    /* A volume's last sectors lie outside its file system, which would hide them. */
    DeviceIoControl(handle, FSCTL_ALLOW_EXTENDED_DASD_IO, NULL, 0, NULL, 0, &size, NULL);
    return (struct disk){handle, info.Length.QuadPart, 0};
}

static uint64_t least(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static bool open_span(struct span *span, const struct disk *disk, size_t length)
{
    span->offset = disk->position % SECTOR;
    span->start = disk->position - span->offset;
    span->size = least(least(span->offset + length + SECTOR - 1, MAX_SPAN) / SECTOR * SECTOR,
                       disk->size - span->start);
    span->length = least(length, span->size - span->offset);
    span->sectors = VirtualAlloc(NULL, span->size, MEM_COMMIT | MEM_RESERVE, PAGE_READWRITE);
    return succeeded(span->sectors != NULL);
}

static ptrdiff_t close_span(const struct span *span, struct disk *disk, bool is_done)
{
    SecureZeroMemory(span->sectors, span->size);
    VirtualFree(span->sectors, 0, MEM_RELEASE);
    disk->position += is_done ? span->length : 0;
    return is_done ? (ptrdiff_t)span->length : -1;
}

static bool transfer(const struct span *span, const struct disk *disk, bool writes)
{
    OVERLAPPED place = {.Offset = (DWORD)span->start, .OffsetHigh = (DWORD)(span->start >> 32)};
    DWORD count;

    return succeeded(writes ? WriteFile(disk->handle, span->sectors, span->size, &count, &place)
                            : ReadFile(disk->handle, span->sectors, span->size, &count, &place)) &&
           (count == span->size || failed_with(ERROR_SECTOR_NOT_FOUND));
}

ptrdiff_t disk_read(struct disk *disk, void *buffer, size_t size)
{
    struct span span;

    if (disk->position >= disk->size)
        return 0;
    if (!open_span(&span, disk, size))
        return -1;
    const bool is_read = transfer(&span, disk, false);
    if (is_read)
        memcpy(buffer, span.sectors + span.offset, span.length);
    return close_span(&span, disk, is_read);
}

ptrdiff_t disk_write(struct disk *disk, const void *data, size_t length)
{
    struct span span;

    if (!(disk->position < disk->size || failed_with(ERROR_DISK_FULL)) ||
        !open_span(&span, disk, length))
        return -1;
    const bool has_the_rest = span.length == span.size || transfer(&span, disk, false);
    memcpy(span.sectors + span.offset, data, span.length);
    return close_span(&span, disk, has_the_rest && transfer(&span, disk, true));
}
