#pragma once

#include "os/file.h"

/*
 * Calls `visit` for each entry but "." and "..", in no order. The kind is OS_REGULAR, OS_FOLDER, or
 * another for a link or a special file. An entry that cannot be looked at counts as regular, so
 * that reading it gives the reason.
 */
bool os_list_folder(const char *path, void (*visit)(void *context, const char *name, enum os_kind),
                    void *context);
