/* cmac(). */
#include "python/native/hash.h"

#include "python/native/parts.h"

static PyObject *cmac(PyObject *module, PyObject *arguments, PyObject *keywords)
{
    static char *names[] = {"name", "key", "data", NULL};
    const char *name;
    BUFFER key = {0}, data = {0};

    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "sy*|y*:cmac", names, &name, &key, &data))
        return NULL;
    EVP_MAC_CTX *context = new_mac_context(name);
    const char *first_name = context ? EVP_MAC_get0_name(EVP_MAC_CTX_get0_mac(context)) : "";

    if (!strstr(first_name, "-CMAC")) {
        raise_unknown_name("cmac", name);
    } else if (succeeded(EVP_MAC_init(context, bytes_of(&key), (size_t)key.len, NULL))) {
        const size_t block = EVP_MAC_CTX_get_block_size(context);
        return new_hash(PyModule_GetState(module), context, NULL,
                        (struct hash_facts){first_name, block, block}, &data);
    }
    EVP_MAC_CTX_free(context);
    return NULL;
}

PyMethodDef cmac_functions[] = {
    {"cmac", WITH_KEYWORDS(cmac),
     "cmac(name, key, data=b'')\n--\n\n"
     "Return a Hash for a CMAC, such as 'twofish-256-cmac'. Its digest is one block."},
    {0},
};
