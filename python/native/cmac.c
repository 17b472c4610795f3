/* cmac(). */
#include "python/native/hash.h"

#include "python/native/catalog.h"

static PyObject *new_cmac(PyObject *module, EVP_MAC *mac, const Py_buffer *key,
                          const Py_buffer *data)
{
    EVP_MAC_CTX *context = EVP_MAC_CTX_new(mac);

    if (!succeeded(context && EVP_MAC_init(context, bytes_of(key), (size_t)key->len, NULL))) {
        EVP_MAC_CTX_free(context);
        return NULL;
    }
    const size_t block = EVP_MAC_CTX_get_block_size(context);
    return new_hash(PyModule_GetState(module), context,
                    (struct hash_facts){EVP_MAC_get0_name(mac), block, block}, data);
}

static PyObject *cmac(PyObject *module, PyObject *arguments, PyObject *keywords)
{
    static char *names[] = {"name", "key", "data", NULL};
    const char *name;
    Py_buffer key, data = {0};

    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "sy*|y*:cmac", names, &name, &key, &data))
        return NULL;
    EVP_MAC *mac = fetch_cmac(name);
    PyObject *hash = mac ? new_cmac(module, mac, &key, &data) : NULL;
    EVP_MAC_free(mac);
    PyBuffer_Release(&key);
    PyBuffer_Release(&data);
    return hash;
}

int add_cmac(PyObject *module)
{
    static PyMethodDef functions[] = {
        {"cmac", WITH_KEYWORDS(cmac),
         "cmac(name, key, data=b'')\n--\n\n"
         "Return a Hash for a CMAC, such as 'twofish-256-cmac'. Its digest is one block."},
        {0},
    };
    return PyModule_AddFunctions(module, functions);
}
