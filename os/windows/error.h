/* Windows' errors, as values of errno. */
#pragma once

#include <stdbool.h>
#include <windows.h>

enum {
    /* Bit 29 marks a code as a program's own. */
    ERROR_IS_BATCH_FILE = APPLICATION_ERROR_MASK | 1,
    ERROR_IS_DISK,
    ERROR_IS_LINK,
    ERROR_IS_READ_ONLY,
};

/* Sets errno, and returns false. */
bool failed_with(DWORD code);

/* Passes on the result of a call to Windows, and sets errno if it failed. */
static inline bool succeeded(BOOL result)
{
    if (!result)
        failed_with(GetLastError());
    return result;
}
