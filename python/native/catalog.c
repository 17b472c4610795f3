#include "python/native/catalog.h"

/* False for the readers of key files, which are no general ciphers. */
static bool read_facts(EVP_CIPHER *cipher, struct cipher_facts *facts)
{
    OSSL_PARAM params[] = {
        OSSL_PARAM_uint(SEINE_PARAM_TRAITS, &facts->traits),
        OSSL_PARAM_size_t(SEINE_PARAM_TRUE_KEY_LENGTH, &facts->key_length),
        OSSL_PARAM_size_t(SEINE_PARAM_MIN_KEY_LENGTH, &facts->shortest_key),
        OSSL_PARAM_size_t(SEINE_PARAM_MAX_KEY_LENGTH, &facts->longest_key),
        OSSL_PARAM_size_t(SEINE_PARAM_TRUE_BLOCK_SIZE, &facts->block_size),
        OSSL_PARAM_size_t(SEINE_PARAM_MAX_TAG_LENGTH, &facts->longest_tag),
        OSSL_PARAM_END,
    };

    *facts = (struct cipher_facts){.name = EVP_CIPHER_get0_name(cipher),
                                   .iv_length = (size_t)EVP_CIPHER_get_iv_length(cipher)};
    return EVP_CIPHER_get_params(cipher, params) && !has_trait(facts, SEINE_TRAIT_KEY_READER);
}

/* OpenSSL 3.0.2 would take a list, and fetch the first of it. */
static bool is_one_name(const char *name)
{
    return !strchr(name, ':');
}

EVP_CIPHER *fetch_cipher(const char *name, bool is_authenticated, struct cipher_facts *facts)
{
    EVP_CIPHER *cipher = is_one_name(name) ? EVP_CIPHER_fetch(library(), name, NULL) : NULL;

    if (!cipher || !read_facts(cipher, facts))
        refuse_name(is_authenticated ? "AEAD" : "Cipher", name);
    else if (is_authenticated != (facts->longest_tag > 0))
        refuse(is_authenticated ? "%s has no tag, so use Cipher for it"
                                : "%s is an authenticated mode, so use AEAD for it",
               facts->name);
    else
        return cipher;
    EVP_CIPHER_free(cipher);
    return NULL;
}

static bool is_cmac(const EVP_MAC *mac)
{
    return strstr(EVP_MAC_get0_name(mac), "-CMAC") != NULL;
}

EVP_MAC *fetch_cmac(const char *name)
{
    EVP_MAC *mac = is_one_name(name) ? EVP_MAC_fetch(library(), name, NULL) : NULL;

    if (mac && is_cmac(mac))
        return mac;
    EVP_MAC_free(mac);
    refuse_name("cmac", name);
    return NULL;
}

/* Takes over `item`. OpenSSL's loop cannot be stopped, so a failure waits as the exception. */
static void append(PyObject *list, PyObject *item)
{
    if (item)
        (void)PyList_Append(list, item);
    Py_XDECREF(item);
}

static void append_cipher(EVP_CIPHER *cipher, void *list)
{
    struct cipher_facts facts;

    if (!PyErr_Occurred() && read_facts(cipher, &facts))
        append(list, Py_BuildValue("Nnnnn", name_to_python(facts.name), facts.key_length,
                                   facts.iv_length, facts.block_size, usual_tag_length(&facts)));
}

static void append_cmac(EVP_MAC *mac, void *list)
{
    if (!PyErr_Occurred() && is_cmac(mac))
        append(list, name_to_python(EVP_MAC_get0_name(mac)));
}

static PyObject *catalog(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(none))
{
    PyObject *lists = Py_BuildValue("[][]");

    if (!lists)
        return NULL;
    EVP_CIPHER_do_all_provided(library(), append_cipher, PyTuple_GetItem(lists, 0));
    EVP_MAC_do_all_provided(library(), append_cmac, PyTuple_GetItem(lists, 1));
    if (PyErr_Occurred())
        Py_CLEAR(lists);
    return lists;
}

int add_catalog(PyObject *module)
{
    static PyMethodDef functions[] = {
        {"catalog", catalog, METH_NOARGS,
         "catalog()\n--\n\nReturn the ciphers, each as Algorithm's fields, and the CMACs' names."},
        {0},
    };
    return PyModule_AddFunctions(module, functions);
}
