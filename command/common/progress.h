/* One line on a terminal that shows how far a long job has come. Any thread may call these. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define UNKNOWN_SIZE UINT64_MAX

/* Does nothing unless standard error is a terminal. Call it before any thread starts. */
void progress_start(uint64_t total_bytes);
void progress_add(size_t bytes);

/* Between these two calls the line is erased, and other threads' calls wait. */
void progress_hide(void);
void progress_resume(void);

void progress_stop(void);
