/* The body of a Seine file: the STREAM construction over OCB, on all threads. */
#pragma once

#include "command/common/transfer.h"
#include "command/sealed/keys.h"

void encrypt_chunks(struct transfer *transfer, enum file_cipher cipher,
                    const struct file_keys *keys);

/* Writes each chunk that verifies, and fails at the first that does not. */
void decrypt_chunks(struct transfer *transfer, enum file_cipher cipher,
                    const struct file_keys *keys);
