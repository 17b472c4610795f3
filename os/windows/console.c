#include "os/windows/console.h"

#include <stdint.h>
#include <string.h>

#include "os/terminal.h"
#include "os/thread.h"
#include "os/windows/error.h"

enum {
    /* This is also the longest line that the console lets the user type. */
    MAX_UNITS = 8192,
    MAX_CHARACTER = 4,
    CTRL_Z = 0x1a,
};

bool is_console(HANDLE handle)
{
    DWORD mode;
    return GetFileType(handle) == FILE_TYPE_CHAR && GetConsoleMode(handle, &mode);
}

/* Ctrl-C ends a read with nothing, which must not pass for the end of the input. */
static bool read_units(HANDLE console, wchar_t *units, DWORD room, DWORD *count)
{
    BOOL is_read;

    do {
        SetLastError(NO_ERROR);
        *count = 0;
        is_read = ReadConsoleW(console, units, room, count, NULL);
    } while (*count == 0 && GetLastError() == ERROR_OPERATION_ABORTED);
    return succeeded(is_read);
}

static ptrdiff_t read_line(HANDLE console, char line[3 * MAX_UNITS])
{
    static wchar_t units[MAX_UNITS];
    DWORD count, more = 0;
    ptrdiff_t length = 0;

    if (!read_units(console, units, MAX_UNITS - 1, &count) ||
        (count > 0 && IS_HIGH_SURROGATE(units[count - 1]) &&
         !read_units(console, units + count, 1, &more)))
        length = -1;
    else if (count > 0 && units[0] != CTRL_Z)
        length = WideCharToMultiByte(CP_UTF8, 0, units, (int)(count + more), line, 3 * MAX_UNITS,
                                     NULL, NULL);
    SecureZeroMemory(units, sizeof units);
    return length;
}

ptrdiff_t console_read(HANDLE console, void *buffer, size_t size)
{
    static struct os_lock lock = OS_LOCK_INIT;
    static char line[3 * MAX_UNITS];
    static ptrdiff_t used, length;

    os_lock(&lock);
    if (used >= length) {
        used = 0;
        length = read_line(console, line);
    }
    const ptrdiff_t count = min(length - used, (ptrdiff_t)size);
    if (count > 0) {
        memcpy(buffer, line + used, count);
        SecureZeroMemory(line + used, count);
        used += count;
    }
    os_unlock(&lock);
    return count;
}

static size_t announced_length(uint8_t first)
{
    return first >= 0xf0 ? 4 : first >= 0xe0 ? 3 : first >= 0xc0 ? 2 : 1;
}

static size_t unfinished_length(const char *text, size_t length)
{
    for (size_t tail = 1; tail < MAX_CHARACTER && tail <= length; tail++)
        if ((text[length - tail] & 0xc0) != 0x80)
            return announced_length(text[length - tail]) > tail ? tail : 0;
    return 0;
}

static bool write_units(HANDLE console, const wchar_t *units, DWORD count)
{
    for (DWORD done = 0, written; done < count; done += written)
        if (!succeeded(WriteConsoleW(console, units + done, count - done, &written, NULL)))
            return false;
    return true;
}

ptrdiff_t console_write(HANDLE console, const void *data, size_t length)
{
    static struct os_lock lock = OS_LOCK_INIT;
    static char text[MAX_UNITS];
    static wchar_t units[MAX_UNITS];
    static size_t held;

    os_lock(&lock);
    length = min(length, sizeof text - held);
    memcpy(text + held, data, length);
    const size_t total = held + length;
    held = unfinished_length(text, total);
    const int count = MultiByteToWideChar(CP_UTF8, 0, text, (int)(total - held), units, MAX_UNITS);
    const bool is_written = write_units(console, units, count);
    memmove(text, text + total - held, held);
    SecureZeroMemory(text + held, total - held);
    SecureZeroMemory(units, count * sizeof *units);
    os_unlock(&lock);
    return is_written ? (ptrdiff_t)length : -1;
}

size_t os_printable_length(const char *text)
{
    const wchar_t line_separator = 0x2028, paragraph_separator = 0x2029;
    const size_t length = announced_length(*text);
    wchar_t units[2];

    if (strnlen(text, length) < length ||
        !MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, (int)length, units, 2))
        return 0;
    const bool is_control = units[0] < L' ' || (units[0] >= 0x7f && units[0] <= 0x9f) ||
                            units[0] == line_separator || units[0] == paragraph_separator;
    return is_control ? 0 : length;
}
