#pragma once

#include <stdbool.h>

/* `name`, taken as relative to the folder that holds `path`. The caller frees it. */
char *path_beside(const char *path, const char *name);

/* A path that is no link, and fails this test, names no descriptor. The test makes no call. */
bool path_resembles_descriptor(const char *path);
