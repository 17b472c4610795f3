#include "os/process.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "os/file.h"
#include "os/windows/ending.h"
#include "os/windows/error.h"
#include "os/windows/text.h"

/* What the C library calls before wmain(). Microsoft documents it, but no header has it. */
int __wgetmainargs(int *argc, wchar_t ***argv, wchar_t ***environment, int expands_wildcards,
                   int *new_mode);

/* The C library itself keeps the numbers of closed streams taken. */
bool os_guard_streams(void)
{
    for (int stream = OS_STANDARD_INPUT; stream <= OS_STANDARD_ERROR; stream++)
        (void)_setmode(stream, _O_BINARY);
    return true;
}

/* main() gets its arguments in the system's code page, which lacks most characters. */
bool os_start_command(int *argc, char ***argv)
{
    wchar_t **wide, **environment;

    ending_prepare();
    errno = ENOMEM;
    if (__wgetmainargs(argc, &wide, &environment, false, &(int){0}) != 0 ||
        !(*argv = (char **)calloc(*argc + 1, sizeof **argv)))
        return false;
    for (int i = 0; i < *argc; i++)
        if (!((*argv)[i] = to_utf8(wide[i])))
            return false;
    return os_guard_streams();
}

bool os_is_called(const char *argv0, const char *name)
{
    const char *called = os_last_name(argv0);
    const size_t length = strlen(name);

    return _strnicmp(called, name, length) == 0 &&
           (called[length] == '\0' || _stricmp(called + length, ".exe") == 0);
}

/* The C library has two copies of the environment, and Windows has the one that a child gets. */
static void erase_variable(const char *name, const wchar_t *wide_name, const wchar_t *filler)
{
    char *narrow_copy = getenv(name);
    wchar_t *wide_copy = _wgetenv(wide_name);

    if (narrow_copy)
        SecureZeroMemory(narrow_copy, strlen(narrow_copy));
    if (wide_copy)
        SecureZeroMemory(wide_copy, wcslen(wide_copy) * sizeof *wide_copy);
    SetEnvironmentVariableW(wide_name, filler);
    SetEnvironmentVariableW(wide_name, NULL);
}

char *os_take_variable(const char *name)
{
    wchar_t *wide_name = to_wide(name), *value = wide_name ? read_variable(wide_name) : NULL;
    char *result = value ? to_utf8(value) : NULL;

    if (result)
        erase_variable(name, wide_name, wmemset(value, L'-', wcslen(value)));
    free(value);
    free(wide_name);
    return result;
}

/* The mask is empty if the process spans several groups of 64 cores. */
size_t os_usable_cores(void)
{
    DWORD_PTR own, all;

    return GetProcessAffinityMask(GetCurrentProcess(), &own, &all) && own != 0
               ? (size_t)__builtin_popcountll(own)
               : GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

/* Windows has no limit on a process's address space or open files that 64 threads could reach. */
size_t os_affordable_threads(size_t wanted)
{
    return wanted > 0 ? wanted : 1;
}

double os_seconds(void)
{
    return (double)GetTickCount64() / 1000;
}

void os_pause(unsigned milliseconds)
{
    Sleep(milliseconds);
}
