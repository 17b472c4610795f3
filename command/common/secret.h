/* Keys and passwords. `inputs` are the paths that the command reads, and end with NULL. */
#pragma once

#include <stdbool.h>

#include "command/common/bytes.h"

struct bytes read_key_file(const char *path, const char *const inputs[]);
struct bytes read_password_file(const char *path, const char *const inputs[]);

/* Without a terminal, libcrypto's prompt would take the data on standard input for a password. */
void require_terminal(void);
struct bytes ask_password(bool twice);
