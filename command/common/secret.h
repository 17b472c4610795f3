/* Keys and passwords. `inputs` are the paths that the command reads, and end with NULL. */
#pragma once

#include <stdbool.h>

#include "command/common/bytes.h"

struct bytes read_key_file(const char *path, const char *const inputs[]);
struct bytes read_password_file(const char *path, const char *const inputs[]);
/* The variable is then gone from the environment. */
struct bytes read_password_variable(const char *name);

/* `purpose` starts each prompt. */
struct bytes ask_password(const char *purpose, bool twice);
