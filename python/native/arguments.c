#include "python/native/arguments.h"

int optional_buffer(PyObject *object, void *buffer)
{
    /* The parser calls again with NULL if a later argument is wrong. */
    if (!object)
        PyBuffer_Release(buffer);
    else if (object != Py_None && PyObject_GetBuffer(object, buffer, PyBUF_SIMPLE) < 0)
        return 0;
    return Py_CLEANUP_SUPPORTED;
}

bool read_number(PyObject *object, const char *name, size_t least, size_t most, size_t *value)
{
    if (!object)
        return true;
    /* This clips what does not fit, so that a huge number too is a ValueError. */
    const Py_ssize_t number = PyNumber_AsSsize_t(object, NULL);
    if (number == -1 && PyErr_Occurred())
        return false;
    if (number >= 0 && (size_t)number >= least && (size_t)number <= most) {
        *value = (size_t)number;
        return true;
    }
    return least == most ? raise_value_error("%s must be %zu", name, least)
                         : raise_value_error("%s must be from %zu to %zu", name, least, most);
}

PyObject *new_bytes(size_t length, uint8_t **data)
{
    PyObject *bytes = length > PY_SSIZE_T_MAX ? PyErr_NoMemory()
                                              : PyBytes_FromStringAndSize(NULL, (Py_ssize_t)length);

    *data = bytes ? (uint8_t *)PyBytes_AsString(bytes) : NULL;
    return bytes;
}
