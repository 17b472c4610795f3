#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* for dladdr */
#endif
#include "os/host.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/auxv.h>
#endif
#if __has_include(<sys/single_threaded.h>)
#include <sys/single_threaded.h>
#endif

unsigned long os_process_id(void)
{
    return (unsigned long)getpid();
}

static bool is_privileged(void)
{
#if defined(__linux__)
    return getauxval(AT_SECURE) != 0;
#elif defined(__APPLE__) || defined(__FreeBSD__)
    return issetugid() != 0;
#else
    return getuid() != geteuid() || getgid() != getegid();
#endif
}

bool os_read_trusted_variable(const char *name, char *value, size_t room)
{
    const char *found = is_privileged() ? NULL : getenv(name);
    return found && snprintf(value, room, "%s", found) > 0;
}

bool os_may_have_other_threads(void)
{
#if __has_include(<sys/single_threaded.h>)
    return !__libc_single_threaded;
#elif defined(__linux__)
    /* This folder has two links of its own, and one for each thread. */
    struct stat threads;
    return stat("/proc/self/task", &threads) != 0 || threads.st_nlink != 3;
#else
    return true;
#endif
}

bool os_relocking_may_hang(void)
{
#ifdef __GLIBC__
    return false;
#else
    return true;
#endif
}

/* dlopen does not find the program itself, but nothing can unload that. */
void os_keep_loaded(const void *address)
{
    Dl_info file;
    if (!dladdr(address, &file))
        return;
    void *handle = dlopen(file.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    if (handle)
        (void)dlclose(handle);
    else
        (void)dlerror();
}

/* This is glibc's own atexit. ThreadSanitizer's would outlive an unloaded module. */
bool os_at_exit(void (*handler)(void))
{
#ifdef __GLIBC__
    extern int __cxa_atexit(void (*)(void), void *, void *);
    extern void *__dso_handle;

    return __cxa_atexit(handler, NULL, &__dso_handle) == 0;
#else
    return atexit(handler) == 0;
#endif
}
