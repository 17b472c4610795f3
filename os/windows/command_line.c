#include "os/windows/command_line.h"

#include <stdlib.h>
#include <string.h>

#include "os/file.h"
#include "os/windows/error.h"
#include "os/windows/text.h"

enum {
    MAX_LONG_PATH = 32768,
};

/*
 * SearchPath() would take the quotes around a folder for part of its name, and an empty entry for
 * the current folder.
 */
static wchar_t *search_folders(void)
{
    wchar_t *folders = read_variable(L"PATH"), *end = folders;

    if (!folders)
        return NULL;
    for (const wchar_t *next = folders; *next; next++) {
        const bool starts_entry = end == folders || end[-1] == L';';
        if (!wcschr(starts_entry ? L"\"; \t" : L"\"", *next))
            *end++ = *next;
    }
    end -= end > folders && end[-1] == L';';
    *end = L'\0';
    return folders;
}

static bool find_file(const char *name, const char *ending, wchar_t found[MAX_LONG_PATH])
{
    const bool has_folder = os_last_name(name) != name;
    char *whole = joined(name, strlen(name), ending);
    wchar_t *wide = whole ? to_wide(whole) : NULL, *folders = search_folders();
    DWORD length = 0;

    if (wide && has_folder)
        length = GetFullPathNameW(wide, MAX_LONG_PATH, found, NULL);
    else if (wide && folders && *folders)
        length = SearchPathW(folders, wide, NULL, MAX_LONG_PATH, found, NULL);
    free(folders);
    free(wide);
    free(whole);
    /* The value for a missing file has every bit. */
    return length > 0 && length < MAX_LONG_PATH &&
           !(GetFileAttributesW(found) & FILE_ATTRIBUTE_DIRECTORY);
}

static bool has_ending(const wchar_t *path, const wchar_t *one, const wchar_t *other)
{
    const wchar_t *ending = wcsrchr(path, L'.');
    return ending && (_wcsicmp(ending, one) == 0 || _wcsicmp(ending, other) == 0);
}

wchar_t *find_program(const char *name)
{
    static const char *const endings[] = {"", ".exe", ".com", ".bat", ".cmd"};
    static wchar_t found[MAX_LONG_PATH];
    DWORD error = ERROR_FILE_NOT_FOUND;

    for (size_t i = 0; i < ARRAYSIZE(endings); i++) {
        if (!find_file(name, endings[i], found))
            continue;
        if (has_ending(found, L".exe", L".com"))
            return _wcsdup(found);
        error = has_ending(found, L".bat", L".cmd") ? ERROR_IS_BATCH_FILE : ERROR_BAD_EXE_FORMAT;
    }
    failed_with(error);
    return NULL;
}

/* A backslash is special only in a run that a quote follows. */
static char *add_argument(char *end, const char *argument)
{
    const bool is_quoted = *argument == '\0' || strpbrk(argument, " \t\n\v\"");

    if (is_quoted)
        *end++ = '"';
    for (; *argument; argument++) {
        const char after_run = argument[strspn(argument, "\\")];
        if (is_quoted && (after_run == '"' || after_run == '\0'))
            *end++ = '\\';
        *end++ = *argument;
    }
    if (is_quoted)
        *end++ = '"';
    return end;
}

wchar_t *command_line_for(char *const argv[])
{
    size_t size = 2 * strlen(argv[0]) + sizeof "\"\"";

    for (char *const *argument = argv + 1; *argument; argument++)
        size += 2 * strlen(*argument) + strlen(" \"\"");
    char *line = calloc(size, 1);
    if (!line)
        return NULL;

    char *end = add_argument(line, *argv);
    /* cmd.exe takes a slash in its own path for the start of an option. */
    for (char *slash = line; (slash = strchr(slash, '/'));)
        *slash = '\\';
    while (*++argv) {
        *end++ = ' ';
        end = add_argument(end, *argv);
    }
    wchar_t *wide = to_wide(line);
    free(line);
    return wide;
}
