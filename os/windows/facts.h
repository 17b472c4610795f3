#pragma once

#include <windows.h>

#include "os/file.h"

bool look_at_handle(HANDLE handle, struct os_facts *facts);

/* Of an entry in a folder. Junctions count as links. */
enum os_kind kind_of_entry(DWORD attributes, DWORD reparse_tag);

/* Like open_path(), but opens a link itself, and says what it opened. */
HANDLE open_name(const char *path, DWORD access, enum os_kind *kind);
