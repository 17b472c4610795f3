/* The package's own library context, and OpenSSL's errors as exceptions. */
#pragma once

#include "python/native/module.h"

#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <seine.h>

/* Here and in the other files, false or NULL means that an exception is set. */
bool library_open(void);

/* It holds Seine alone. */
OSSL_LIB_CTX *library(void);
const char *library_build_info(void);

/* Each empties OpenSSL's error queue, and gives false. */
bool refuse(const char *format, ...) __attribute__((cold));
bool raise_provider_error(void), raise_no_memory(void);
/* `taker` is the function or class that was given the name. */
bool refuse_name(const char *taker, const char *name);

/* Takes the result of an EVP call. */
static inline bool succeeded(int result)
{
    return result > 0 || raise_provider_error();
}

/* In lower case, as Python spells an algorithm. */
PyObject *name_to_python(const char *name);
