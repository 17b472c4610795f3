/* The keys of one file, from the user's secret. */
#pragma once

#include "command/common/bytes.h"
#include "command/sealed/format/keys.h"

/* The header's cost says whether the secret is a password. Its check value is not read. */
void derive_file_keys(struct file_keys *keys, const struct header *header,
                      const struct bytes *secret);

/* Returns a header with a fresh salt, for a file under these keys. Frees the secret. */
struct header new_file_keys(struct file_keys *keys, enum file_cipher cipher, unsigned cost,
                            struct bytes *secret);
