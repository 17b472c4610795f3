#include "os/windows/error.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "os/file.h"

enum {
    /* Marks a value of errno as a code of Windows' that C has no name for. */
    NATIVE = 1 << 30,
    QUOTA_EXCEEDED = 1295, /* MinGW 10 has no name for it */
    MAX_TEXT = 256,
};

static int errno_for(DWORD code)
{
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_ENVVAR_NOT_FOUND:
        return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED:
        return EPIPE;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
    case QUOTA_EXCEEDED:
        return ENOSPC;
    case ERROR_ACCESS_DENIED:
        return EACCES;
    case ERROR_INVALID_HANDLE:
        return EBADF;
    default:
        return NATIVE | (int)(code & (NATIVE - 1));
    }
}

bool failed_with(DWORD code)
{
    errno = errno_for(code);
    return false;
}

bool os_lacks_room(int error)
{
    return error == ENOSPC;
}

static const char *windows_text(DWORD code)
{
    static _Thread_local char text[3 * MAX_TEXT];
    wchar_t wide[MAX_TEXT];
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                                      FORMAT_MESSAGE_MAX_WIDTH_MASK,
                                  NULL, code, 0, wide, MAX_TEXT, NULL);

    while (length > 0 && wcschr(L". \r\n", wide[length - 1]))
        length--;
    wide[length] = L'\0';
    if (length == 0 || !WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, sizeof text, NULL, NULL))
        (void)snprintf(text, sizeof text, "Windows error %lu", code);
    return text;
}

const char *os_error_text(int error)
{
    if (!(error & NATIVE))
        return strerror(error);
    switch (error & ~NATIVE) {
    case ERROR_IS_BATCH_FILE:
        return "it is a batch file, which only a shell can run; put cmd /c before it";
    case ERROR_IS_DISK:
        return "it is a disk, which Windows may stop accepting halfway; write an image file, and "
               "copy that with a program for disks";
    case ERROR_IS_LINK:
        return "it is a link";
    case ERROR_IS_READ_ONLY:
        return "it is marked read-only";
    case ERROR_SHARING_VIOLATION:
        return "another program has it open";
    case ERROR_NO_UNICODE_TRANSLATION:
        return "the name is not in UTF-8";
    case ERROR_BAD_PATHNAME:
        return "Windows does not allow this name";
    case ERROR_BAD_EXE_FORMAT:
        return "it is not a Windows program";
    default:
        return windows_text(error & ~NATIVE);
    }
}
