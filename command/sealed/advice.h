/* The words for what the format finds wrong with a file. */
#pragma once

#include "command/common/pieces.h"
#include "command/sealed/format/chunk.h"

/* Returns NULL for a valid header. */
const char *advice_on_header(enum header_fault fault);

/* Sets the piece's fault, for any verdict but SOUND. */
void blame_chunk(struct piece *piece, struct chunk chunk, enum verdict verdict);
