/* What a cipher answers without a context: its sizes and traits. */
#pragma once

#include "provider/ciphers/context.h"

int cipher_get_constants(const struct cipher_algorithm *algorithm, OSSL_PARAM params[]);
OSSL_FUNC_cipher_gettable_params_fn cipher_gettable_constants;
