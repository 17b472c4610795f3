/* Paths as Windows takes them. The caller frees each result. */
#pragma once

#include <stdbool.h>
#include <windows.h>

/* Absolute, and in the form \\?\..., which has no limit of 260 characters. */
wchar_t *native_path(const char *path);

/* These two take a native path. A device, such as NUL or a whole disk, is in no folder. */
bool names_device(const wchar_t *path);
bool names_pipe(const wchar_t *path);

/* Opens what exists, a folder too, and keeps no other program from it. NULL on failure. */
HANDLE open_native(const wchar_t *path, DWORD access, DWORD flags);
HANDLE open_path(const char *path, DWORD access, DWORD flags);

/* A native path that has no links in it. */
wchar_t *final_path(HANDLE handle);
