#include "os/windows/text.h"

#include <stdlib.h>
#include <string.h>

#include "os/windows/error.h"

wchar_t *to_wide(const char *text)
{
    const int count = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, NULL, 0);
    wchar_t *wide = succeeded(count) ? calloc(count, sizeof *wide) : NULL;

    if (wide)
        MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    return wide;
}

char *to_utf8(const wchar_t *text)
{
    const int count = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *bytes = succeeded(count) ? malloc(count) : NULL;

    if (bytes)
        WideCharToMultiByte(CP_UTF8, 0, text, -1, bytes, count, NULL, NULL);
    return bytes;
}

char *joined(const char *start, size_t length, const char *rest)
{
    const size_t rest_size = strlen(rest) + 1;
    char *result = malloc(length + rest_size);

    if (result) {
        memcpy(result, start, length);
        memcpy(result + length, rest, rest_size);
    }
    return result;
}

wchar_t *read_variable(const wchar_t *name)
{
    const DWORD room = GetEnvironmentVariableW(name, NULL, 0);
    wchar_t *value = succeeded(room) ? calloc(room, sizeof *value) : NULL;

    if (value)
        GetEnvironmentVariableW(name, value, room);
    return value;
}
