/* What each file adds to the module. Each function gives 0 or -1, as Python's own do. */
#pragma once

#include "python/native/objects.h"

int add_hash(PyObject *module), add_skein(PyObject *module), add_cmac(PyObject *module),
    add_kdfs(PyObject *module), add_aead(PyObject *module), add_cipher(PyObject *module),
    add_catalog(PyObject *module);
