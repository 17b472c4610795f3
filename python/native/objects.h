/* The module's state, and what its types share. Python requires that this be included first. */
#pragma once

/* The stable ABI of Python 3.11, so that one build serves every later version. */
#ifndef Py_LIMITED_API
#define Py_LIMITED_API 0x030b0000
#endif
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

struct module_state {
    PyTypeObject *hash_type, *context_type;
    PyObject *invalid_tag;
};

/* `*kept` gets a reference, unless `kept` is NULL. */
int add_type(PyObject *module, PyType_Spec *spec, PyTypeObject **kept);

/* No type can be subclassed, so an object's type leads straight to its module. */
static inline struct module_state *state_of(const void *object)
{
    return PyType_GetModuleState(Py_TYPE((PyObject *)object));
}

static inline void *new_zeroed_object(PyTypeObject *type)
{
    return PyType_GenericAlloc(type, 0);
}

void free_object(void *object);

/* Shows the type and its `name` attribute, and so never a key. */
PyObject *repr_with_name(PyObject *object);

/* Gives the name in lower case, as Python spells an algorithm. */
PyObject *name_to_python(const char *name);

static inline void let_go(PyObject **object)
{
    Py_XDECREF(*object);
}

/* Any return releases such a variable's reference or buffer. A buffer must start zeroed. */
#define OWNED __attribute__((cleanup(let_go))) PyObject
#define BUFFER __attribute__((cleanup(PyBuffer_Release))) Py_buffer

#define FINAL_TYPE (Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE)
#define WITH_KEYWORDS(function)                                                                    \
    (PyCFunction)(void (*)(void))(function), METH_VARARGS | METH_KEYWORDS
