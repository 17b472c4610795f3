#include "os/windows/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "os/file.h"
#include "os/windows/error.h"
#include "os/windows/text.h"

#define VERBATIM L"\\\\?\\"
#define DEVICES L"\\\\.\\"
#define NETWORK VERBATIM L"UNC\\"

enum {
    PREFIX_LENGTH = 4,
    NETWORK_LENGTH = 8,
    /* No name can have this character. */
    SHIELD = L'|',
};

const char *os_last_name(const char *path)
{
    const char *name = path[0] && path[1] == ':' ? path + 2 : path;

    for (const char *separator; (separator = strpbrk(name, "/\\"));)
        name = separator + 1;
    return name;
}

void os_use_slashes(char *path)
{
    while ((path = strchr(path, '\\')))
        *path = '/';
}

int os_descriptor_named(const char *path)
{
    (void)path;
    return -1;
}

static bool starts_with(const wchar_t *text, const wchar_t *start)
{
    return _wcsnicmp(text, start, wcslen(start)) == 0;
}

bool names_device(const wchar_t *path)
{
    return !wcschr(path + PREFIX_LENGTH, L'\\');
}

bool names_pipe(const wchar_t *path)
{
    const wchar_t *share = wcschr(path + (starts_with(path, NETWORK) ? NETWORK_LENGTH : 2), L'\\');
    return share && starts_with(share, L"\\pipe\\");
}

/* As any Windows program reads it: `a.` is `a`, and `folder\NUL` is the device. */
static wchar_t *usual_path(const wchar_t *path)
{
    const DWORD room = GetFullPathNameW(path, 0, NULL, NULL);
    wchar_t *result = succeeded(room) ? calloc(NETWORK_LENGTH + room, sizeof *result) : NULL;

    if (!result)
        return NULL;
    const wchar_t *full = result + NETWORK_LENGTH, *prefix = VERBATIM;
    GetFullPathNameW(path, room, result + NETWORK_LENGTH, NULL);
    if (starts_with(full, DEVICES) || starts_with(full, VERBATIM)) {
        full += PREFIX_LENGTH;
    } else if (starts_with(full, L"\\\\")) {
        full += 2;
        prefix = NETWORK;
    }
    wmemmove(wcscpy(result, prefix) + wcslen(prefix), full, wcslen(full) + 1);
    return result;
}

static bool would_lose_its_end(const wchar_t *name, size_t length)
{
    const bool is_step = length <= 2 && wcsspn(name, L".") >= length;
    return !is_step && (name[length - 1] == L'.' || name[length - 1] == L' ');
}

/* With each name as it stands. A shield behind a name keeps Windows from changing it. */
static wchar_t *literal_path(const wchar_t *path)
{
    wchar_t *shielded = calloc(2 * wcslen(path) + 3, sizeof *shielded), *end = shielded;

    if (!shielded)
        return NULL;
    for (size_t length; *path; path += length + (path[length] != L'\0')) {
        length = wcscspn(path, L"\\");
        end = wmemcpy(end, path, length) + length;
        if (would_lose_its_end(path, length))
            *end++ = SHIELD;
        *end++ = L'\\';
    }
    *end = SHIELD;

    wchar_t *result = end = usual_path(shielded);
    free(shielded);
    if (!result)
        return NULL;
    for (const wchar_t *next = result; *next; next++)
        if (*next != SHIELD)
            *end++ = *next;
    end[-1] = L'\0';
    return result;
}

static bool has_name_that_would_change(const wchar_t *path, const wchar_t *usual)
{
    if (names_device(usual))
        return wcschr(path, L'\\') && !starts_with(path, DEVICES);
    for (size_t length; *path; path += length + (path[length] != L'\0'))
        if (would_lose_its_end(path, length = wcscspn(path, L"\\")))
            return true;
    return false;
}

/* Files from other systems can have names like `a.` and `aux.c`. Where one exists, it is meant. */
static wchar_t *resolve(const wchar_t *path)
{
    wchar_t *usual = usual_path(path);

    if (!usual || !has_name_that_would_change(path, usual) || wcschr(path, SHIELD))
        return usual;
    wchar_t *literal = literal_path(path);
    const bool exists = literal && GetFileAttributesW(literal) != INVALID_FILE_ATTRIBUTES;
    free(exists ? usual : literal);
    return exists ? literal : usual;
}

wchar_t *native_path(const char *path)
{
    errno = ENOENT;
    wchar_t *wide = *path ? to_wide(path) : NULL;

    if (!wide)
        return NULL;
    for (wchar_t *slash = wide; (slash = wcschr(slash, L'/'));)
        *slash = L'\\';
    if (starts_with(wide, VERBATIM))
        return wide;
    wchar_t *result = resolve(wide);
    free(wide);
    return result;
}

HANDLE open_native(const wchar_t *path, DWORD access, DWORD flags)
{
    /* A pipe's server could otherwise act in the user's name. */
    flags |= names_pipe(path)     ? SECURITY_SQOS_PRESENT | SECURITY_IDENTIFICATION
             : names_device(path) ? 0
                                  : FILE_FLAG_BACKUP_SEMANTICS;
    HANDLE handle =
        CreateFileW(path, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                    OPEN_EXISTING, flags, NULL);
    return succeeded(handle != INVALID_HANDLE_VALUE) ? handle : NULL;
}

HANDLE open_path(const char *path, DWORD access, DWORD flags)
{
    wchar_t *native = native_path(path);
    HANDLE handle = native ? open_native(native, access, flags) : NULL;

    free(native);
    return handle;
}

wchar_t *final_path(HANDLE handle)
{
    const DWORD room = GetFinalPathNameByHandleW(handle, NULL, 0, 0);
    wchar_t *path = succeeded(room) ? calloc(room + 1, sizeof *path) : NULL;

    if (path)
        GetFinalPathNameByHandleW(handle, path, room + 1, 0);
    return path;
}
