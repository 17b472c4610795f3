/* Any range of a disk, of which Windows itself reads and writes only whole sectors. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <windows.h>

struct disk {
    HANDLE handle;
    uint64_t size, position;
};

/* The size stays 0 if the handle is not a disk's. */
struct disk disk_behind(HANDLE handle);

/* These may do a part, and return its length, or -1. */
ptrdiff_t disk_read(struct disk *disk, void *buffer, size_t size);
ptrdiff_t disk_write(struct disk *disk, const void *data, size_t length);
