#pragma once

/* `name`, taken as relative to the folder that holds `path`. The caller frees it. */
char *path_beside(const char *path, const char *name);
