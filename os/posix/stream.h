#pragma once

#include <stdbool.h>
#include <stdint.h>

/* From now on the file is read from this position, and its descriptor's own stays where it is. */
bool stream_keep_position(int file, uint64_t position);

/* A raw disk is a character device, and takes only whole sectors. */
bool stream_is_raw_disk(int file);
