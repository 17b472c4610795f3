/* Any range of a disk that takes only whole sectors. Only os/ includes this. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct disk {
    int file;
    uint64_t size, position;
    /* These move whole sectors, and all of them. A disk that is only read needs no `write`. */
    bool (*read)(int file, void *sectors, size_t size, uint64_t start);
    bool (*write)(int file, const void *sectors, size_t size, uint64_t start);
};

/* These may do a part. They move the position past it and return its length, or return -1. */
ptrdiff_t sectors_read(struct disk *disk, void *buffer, size_t size);
ptrdiff_t sectors_write(struct disk *disk, const void *data, size_t length);
