/* Who may use a file. These take native paths, and a handle is NULL on failure. */
#pragma once

#include <stdbool.h>
#include <windows.h>

/* A new file that admits the user alone from its first moment, whatever its folder passes on. */
HANDLE create_private(const wchar_t *path);
/* A new file with the usual permissions, which goes when it is closed. */
HANDLE create_sample(const wchar_t *path);

/* Copies the owner, the access list, and marks such as "hidden": all of them that it can. */
bool access_copy(const wchar_t *from, const wchar_t *to);
