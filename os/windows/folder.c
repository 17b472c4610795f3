#include "os/folder.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "os/windows/error.h"
#include "os/windows/facts.h"
#include "os/windows/path.h"

static wchar_t *pattern_for_all_in(const char *path)
{
    wchar_t *folder = native_path(path);

    if (!folder)
        return NULL;
    size_t length = wcslen(folder);
    length -= folder[length - 1] == L'\\';
    wchar_t *pattern = calloc(length + 3, sizeof *pattern);
    if (pattern)
        wcscpy(wcscpy(pattern, folder) + length, L"\\*");
    free(folder);
    return pattern;
}

bool os_list_folder(const char *path, void (*visit)(void *context, const char *name, enum os_kind),
                    void *context)
{
    wchar_t *pattern = pattern_for_all_in(path);
    WIN32_FIND_DATAW entry;
    char name[3 * MAX_PATH];

    if (!pattern)
        return false;
    HANDLE search = FindFirstFileExW(pattern, FindExInfoBasic, &entry, FindExSearchNameMatch, NULL,
                                     FIND_FIRST_EX_LARGE_FETCH);
    DWORD error = GetLastError();
    free(pattern);
    /* The root of an empty drive has not even "." in it. */
    if (search == INVALID_HANDLE_VALUE)
        return error == ERROR_FILE_NOT_FOUND || failed_with(error);
    do {
        WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, name, sizeof name, NULL, NULL);
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            visit(context, name, kind_of_entry(entry.dwFileAttributes, entry.dwReserved0));
    } while (FindNextFileW(search, &entry));
    error = GetLastError();
    FindClose(search);
    return error == ERROR_NO_MORE_FILES || failed_with(error);
}
