/* Python's values, as EVP takes them. */
#pragma once

#include "python/native/library.h"

/* A buffer that is still zeroed stands for an argument that was left out, and may be released. */
static inline bool is_given(const Py_buffer *buffer)
{
    return buffer->obj != NULL;
}

/* Never NULL, which to EVP is no IV, or a length with no data. */
static inline uint8_t *bytes_of(const Py_buffer *buffer)
{
    return buffer->buf ? buffer->buf : (uint8_t *)"";
}

static inline OSSL_PARAM octets_param(const char *name, const Py_buffer *buffer)
{
    return OSSL_PARAM_construct_octet_string(name, bytes_of(buffer), (size_t)buffer->len);
}

/* A converter for "O&", from a bytes-like object or None to a zeroed Py_buffer. */
int optional_buffer(PyObject *object, void *buffer);

/* `*value` is left as it is if `object` is NULL. */
bool read_number(PyObject *object, const char *name, size_t least, size_t most, size_t *value);

/* Skein counts its output in bits. */
#define LONGEST_OUTPUT (SIZE_MAX / 8)

/* Bytes to be filled through `*data`. */
PyObject *new_bytes(size_t length, uint8_t **data);
