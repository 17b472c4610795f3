#pragma once

#include "command/common/transfer.h"
#include "command/raw/request.h"

/* Takes the input as a disk image, with dm-crypt's IVs. Each thread gets a copy of the context. */
void crypt_sectors(struct transfer *transfer, const struct raw_request *request);
