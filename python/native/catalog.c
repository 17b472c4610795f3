/* catalog(), from which _names.py makes algorithms() and its advice on a wrong name. */
#include "python/native/parts.h"

#include "library/layer/catalog.h"
#include "python/native/errors.h"

static PyObject *describe_cipher(const char *name)
{
    struct cipher_facts cipher;

    if (!succeeded(find_cipher(&cipher, name)))
        return NULL;
    EVP_CIPHER_free(cipher.method);
    return Py_BuildValue("Nnnnn", name_to_python(name), cipher.key_length, cipher.iv_length,
                         cipher.block_size, cipher.tag_length);
}

static PyObject *describe_all(int operation, PyObject *(*describe)(const char *name))
{
    const struct names all = library_names(operation);
    PyObject *list = PyList_New((Py_ssize_t)all.count);

    for (size_t i = 0; list && i < all.count; i++) {
        PyObject *item = describe(all.names[i]);
        if (!item || PyList_SetItem(list, (Py_ssize_t)i, item) < 0)
            Py_CLEAR(list);
    }
    return list;
}

static PyObject *catalog(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(none))
{
    PyObject *ciphers = describe_all(OSSL_OP_CIPHER, describe_cipher);
    return ciphers ? Py_BuildValue("NN", ciphers, describe_all(OSSL_OP_MAC, name_to_python)) : NULL;
}

PyMethodDef catalog_functions[] = {
    {"catalog", catalog, METH_NOARGS,
     "catalog()\n--\n\nReturn the ciphers, each as Algorithm's fields, and the MACs' names."},
    {0},
};
