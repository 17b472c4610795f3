/* Reads an existing file's header, tries a secret on it, and says why one does not open it. */
#pragma once

#include "command/common/input.h"
#include "command/sealed/keys.h"
#include "command/sealed/request.h"

/* Fails unless the header is whole and, without `accepts_damage`, valid. */
struct header read_header(struct input *input, bool accepts_damage);

/* Whether the source gives a password if the header wants one, and otherwise a key. */
bool is_secret_of_right_kind(const struct source *source, const struct header *header);

/* Derives the keys from a secret of the right kind, and returns whether they are the file's. */
bool unlock(struct file_keys *keys, const struct header *header, const struct bytes *secret);

/* Frees the secret, which has no data if it was never asked for. `ending` follows the cause. */
_Noreturn void fail_to_unlock(const struct input *input, const struct header *header,
                              const struct source *source, struct bytes *secret,
                              const char *ending);
