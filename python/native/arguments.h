/* Python's values, as EVP takes them. */
#pragma once

#include "python/native/errors.h"

#include <openssl/core_names.h>

#include "library/layer/message.h"

/* A buffer that is still zeroed stands for an argument that was left out. */
static inline bool is_given(const Py_buffer *buffer)
{
    return buffer->obj != NULL;
}

/* This is never NULL, which EVP would take for no IV, or for a length with no data. */
static inline uint8_t *bytes_of(const Py_buffer *buffer)
{
    return buffer->buf ? buffer->buf : (uint8_t *)"";
}

static inline struct span span_of(const Py_buffer *buffer)
{
    return (struct span){is_given(buffer) ? bytes_of(buffer) : NULL, (size_t)buffer->len};
}

static inline OSSL_PARAM octets_param(const char *name, const Py_buffer *buffer)
{
    return OSSL_PARAM_construct_octet_string(name, bytes_of(buffer), (size_t)buffer->len);
}

/* Converts, for "O&", a bytes-like object or None into a BUFFER. */
int optional_buffer(PyObject *object, void *buffer);

/*
 * Takes `least` to `most` objects, up to three, as `format` says. It bypasses Python's parser where
 * there are no keywords, since that would cost a short message a tenth of its time.
 */
bool unpack(PyObject *arguments, PyObject *keywords, const char *format, char **names,
            Py_ssize_t least, Py_ssize_t most, PyObject *objects[3]);

static inline bool read_buffer(PyObject *object, Py_buffer *buffer)
{
    return PyObject_GetBuffer(object, buffer, PyBUF_SIMPLE) == 0;
}

/* `*value` is left as it is if `object` is NULL. */
bool read_number(PyObject *object, const char *name, size_t least, size_t most, size_t *value);

/* Skein counts its output in bits. */
#define LONGEST_OUTPUT (SIZE_MAX / 8)

/* Gives bytes that the caller fills through `*data`. */
PyObject *new_bytes(size_t length, uint8_t **data);
