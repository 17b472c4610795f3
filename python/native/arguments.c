#include "python/native/arguments.h"

int optional_buffer(PyObject *object, void *buffer)
{
    return object == Py_None || read_buffer(object, buffer);
}

bool unpack(PyObject *arguments, PyObject *keywords, const char *format, char **names,
            Py_ssize_t least, Py_ssize_t most, PyObject *objects[3])
{
    const Py_ssize_t count = PyTuple_Size(arguments);

    objects[0] = objects[1] = objects[2] = Py_None;
    if (keywords || count < least || count > most)
        return PyArg_ParseTupleAndKeywords(arguments, keywords, format, names, &objects[0],
                                           &objects[1], &objects[2]);
    for (Py_ssize_t i = 0; i < count; i++)
        objects[i] = PyTuple_GetItem(arguments, i);
    return true;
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
