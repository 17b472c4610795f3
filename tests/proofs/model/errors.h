/* Stands in for OpenSSL's queue of errors. */
#pragma once

#include "tests/proofs/model/proof.h"

#include "provider/errors.h"

void raise_error(const struct provider *provider, const char *file, int line, const char *function,
                 enum reason reason, const char *format, ...)
{
}

void raise_openssl_error(const struct provider *provider, int reason)
{
}
