/* Between the commands' UTF-8 and Windows' UTF-16. The caller frees each result. */
#pragma once

#include <stddef.h>

wchar_t *to_wide(const char *text);
char *to_utf8(const wchar_t *text);

/* The first `length` bytes of `start`, and then `rest`. */
char *joined(const char *start, size_t length, const char *rest);

wchar_t *read_variable(const wchar_t *name);
