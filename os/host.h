/* What the provider needs to know of the process that it is loaded into. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Marks the one function that a loadable module offers. */
#ifdef _WIN32
#define OS_EXPORTED __declspec(dllexport)
#ifdef __clang__
/* openssl/core.h has declared the function without that mark, which does no harm. */
#pragma clang diagnostic ignored "-Wdll-attribute-on-redeclaration"
#endif
#else
#define OS_EXPORTED __attribute__((visibility("default")))
#endif

/* Differs between a process and the copy that a fork makes of it. */
unsigned long os_process_id(void);

/*
 * Copies an environment variable, cut to fit. Returns false if it is unset or empty, or if the
 * process has more privileges than whoever set it.
 */
bool os_read_trusted_variable(const char *name, char *value, size_t room);

/* False only if the calling thread is certainly the process's only one. */
bool os_may_have_other_threads(void);

/* Whether a thread may hang if it asks for a read-write lock that it holds, and not just fail. */
bool os_relocking_may_hang(void);

/* The library that holds `address` is never unloaded from now on. */
void os_keep_loaded(const void *address);

/* Like atexit. If this module is unloaded first, the handler runs then, and is forgotten. */
bool os_at_exit(void (*handler)(void));
