/* Exceptions. Here and in the other files, false or NULL means that one is set. */
#pragma once

#include "python/native/objects.h"

/* Each empties OpenSSL's error queue, and gives false. */
bool raise_value_error(const char *format, ...) __attribute__((cold));
bool raise_provider_error(void), raise_no_memory(void);
/* `taker` is the function or class that was given the name. */
bool raise_unknown_name(const char *taker, const char *name);

/* Takes the result of an EVP call. */
static inline bool succeeded(int result)
{
    return result > 0 || raise_provider_error();
}
