/* Files that hold a secret. `inputs` are the paths that the command reads, and end with NULL. */
#pragma once

#include "command/common/bytes.h"
#include "command/common/input.h"

/* Refuses a file that is also one of the inputs. */
void open_secret(struct input *file, const char *path, const char *const inputs[]);

/* Reads all that is left of the file. */
struct bytes read_key(struct input *file);

struct bytes read_key_file(const char *path, const char *const inputs[]);
