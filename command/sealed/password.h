/* Passwords. `prefix` starts the names of the options that a message points to. */
#pragma once

#include "command/common/bytes.h"
#include "command/common/input.h"

/* Reads the file's next line, and no more. */
struct bytes read_password(struct input *file, const char *prefix);

/* This also takes the variable out of the environment. */
struct bytes read_password_variable(const char *name, const char *prefix);

/* `purpose` starts each prompt. Echo stays off until os_stop_asking(). */
struct bytes ask_password(const char *purpose, bool twice, const char *prefix);
