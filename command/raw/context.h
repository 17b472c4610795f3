#pragma once

#include <openssl/evp.h>

#include "command/raw/request.h"

/* Has the key, and any IV, tweak and tag length. It never pads. Refuses what the cipher does. */
EVP_CIPHER_CTX *new_raw_context(const struct raw_request *request);
