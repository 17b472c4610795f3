/* UTF-8 to and from a console, whatever its code page is. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <windows.h>

bool is_console(HANDLE handle);

/* A line ends in CR LF. Ctrl-Z at the start of one is the end of the input. */
ptrdiff_t console_read(HANDLE console, void *buffer, size_t size);

/* May do a part, and returns its length, or -1. A character may be split between two calls. */
ptrdiff_t console_write(HANDLE console, const void *data, size_t length);
