/* What each file adds to the module. Each function gives 0 or -1, as Python's own do. */
#pragma once

#include "python/native/objects.h"

int add_hash(PyObject *module), add_skein(PyObject *module), add_aead(PyObject *module),
    add_cipher(PyObject *module);
extern PyMethodDef cmac_functions[], kdf_functions[], catalog_functions[];
