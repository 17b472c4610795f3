#pragma once

#include "command/common/transfer.h"
#include "command/raw/request.h"

/* Takes the whole input as one message, with its padding or tag. */
void crypt_message(struct transfer *transfer, struct raw_request *request);
