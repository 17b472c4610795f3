/* seine_crypto._native: the provider, built in and reached through EVP. */
#include "python/native/parts.h"

#include <seine.h>

#include "library/layer/context.h"
#include "python/native/errors.h"

static int fill_module(PyObject *module)
{
    /* The context serves all interpreters, and is never freed, since threads may outlast Python. */
    const enum reason reason = library_load();

    if (reason == BAD_SETTING)
        PyErr_Format(PyExc_ImportError, "%s", library_build_info());
    if (reason == BAD_SETTING || !succeeded(reason == ALL_WELL) || add_hash(module) < 0 ||
        add_skein(module) < 0 || add_aead(module) < 0 || add_cipher(module) < 0 ||
        PyModule_AddFunctions(module, cmac_functions) < 0 ||
        PyModule_AddFunctions(module, kdf_functions) < 0 ||
        PyModule_AddFunctions(module, catalog_functions) < 0 ||
        PyModule_AddStringConstant(module, "VERSION", SEINE_VERSION) < 0)
        return -1;
    return PyModule_AddStringConstant(module, "BUILD_INFO", library_build_info());
}

static int visit_state(PyObject *module, visitproc visit, void *arg)
{
    const struct module_state *state = PyModule_GetState(module);

    Py_VISIT(state->hash_type);
    Py_VISIT(state->context_type);
    Py_VISIT(state->invalid_tag);
    return 0;
}

static int clear_state(PyObject *module)
{
    struct module_state *state = PyModule_GetState(module);

    Py_CLEAR(state->hash_type);
    Py_CLEAR(state->context_type);
    Py_CLEAR(state->invalid_tag);
    return 0;
}

static void free_state(void *module)
{
    clear_state(module);
}

PyMODINIT_FUNC PyInit__native(void);

PyMODINIT_FUNC PyInit__native(void)
{
    static PyModuleDef_Slot slots[] = {{Py_mod_exec, fill_module}, {0}};
    static PyModuleDef definition = {
        PyModuleDef_HEAD_INIT,
        .m_name = "seine_crypto._native",
        .m_doc = "Seine's provider, built in. Use it through seine_crypto.",
        .m_size = sizeof(struct module_state),
        .m_slots = slots,
        .m_traverse = visit_state,
        .m_clear = clear_state,
        .m_free = free_state,
    };
    return PyModuleDef_Init(&definition);
}
