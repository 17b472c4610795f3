#include "os/host.h"

#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

unsigned long os_process_id(void)
{
    return GetCurrentProcessId();
}

/* Not getenv, whose copy misses what a program sets later through another C library. */
bool os_read_trusted_variable(const char *name, char *value, size_t room)
{
    const DWORD length = GetEnvironmentVariableA(name, value, (DWORD)room);
    /* Windows copies nothing of a value that does not fit. */
    if (length >= room)
        (void)snprintf(value, room, "...");
    return length > 0;
}

/* Windows starts threads of its own in every process, and those may run the program's code. */
bool os_may_have_other_threads(void)
{
    return true;
}

bool os_relocking_may_hang(void)
{
    return true;
}

void os_keep_loaded(const void *address)
{
    HMODULE library;
    (void)GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                             address, &library);
}

bool os_at_exit(void (*handler)(void))
{
    return atexit(handler) == 0;
}
