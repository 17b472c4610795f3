#pragma once

/* Opens the folder that holds `path`, to lock or to sync it. */
int open_folder_of(const char *path);
