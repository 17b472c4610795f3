/* The start of an existing file. */
#pragma once

#include "command/common/input.h"
#include "command/sealed/keys.h"
#include "command/sealed/request.h"

/*
 * Reads the header, asks for the secret if there is none yet, and fails unless it is the right one.
 * Frees the secret. `remark` is for the prompt.
 */
struct header unlock(struct file_keys *keys, struct input *input, const struct request *request,
                     struct bytes *secret, const char *remark);
