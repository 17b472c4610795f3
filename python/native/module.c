/* seine_crypto._native: the provider, built in and reached through EVP. */
#include "python/native/module.h"

#include <seine.h>

#include "python/native/library.h"

int add_type(PyObject *module, PyType_Spec *spec, PyTypeObject **kept)
{
    PyObject *type = PyType_FromModuleAndSpec(module, spec, NULL);
    const int result = type ? PyModule_AddType(module, (PyTypeObject *)type) : -1;

    if (kept)
        *kept = (PyTypeObject *)type;
    else
        Py_XDECREF(type);
    return result;
}

void free_object(void *object)
{
    PyObject *type = (PyObject *)Py_TYPE((PyObject *)object);

    PyObject_Free(object);
    Py_DECREF(type);
}

PyObject *repr_with_name(PyObject *object)
{
    PyObject *type = PyType_GetName(Py_TYPE(object));
    PyObject *name = type ? PyObject_GetAttrString(object, "name") : NULL;
    PyObject *text = name ? PyUnicode_FromFormat("<seine_crypto.%U %U>", type, name) : NULL;

    Py_XDECREF(name);
    Py_XDECREF(type);
    return text;
}

static int fill_module(PyObject *module)
{
    if (!library_open() || add_hash(module) < 0 || add_skein(module) < 0 || add_cmac(module) < 0 ||
        add_kdfs(module) < 0 || add_aead(module) < 0 || add_cipher(module) < 0 ||
        add_catalog(module) < 0 || PyModule_AddStringConstant(module, "VERSION", SEINE_VERSION) < 0)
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
