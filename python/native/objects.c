#include "python/native/objects.h"

int add_type(PyObject *module, PyType_Spec *spec, PyTypeObject **kept)
{
    OWNED *type = PyType_FromModuleAndSpec(module, spec, NULL);

    if (kept)
        *kept = (PyTypeObject *)Py_XNewRef(type);
    return type ? PyModule_AddType(module, (PyTypeObject *)type) : -1;
}

void free_object(void *object)
{
    PyObject *type = (PyObject *)Py_TYPE((PyObject *)object);

    PyObject_Free(object);
    Py_DECREF(type);
}

PyObject *repr_with_name(PyObject *object)
{
    OWNED *type = PyType_GetName(Py_TYPE(object));
    OWNED *name = type ? PyObject_GetAttrString(object, "name") : NULL;
    return name ? PyUnicode_FromFormat("<seine_crypto.%U %U>", type, name) : NULL;
}

PyObject *name_to_python(const char *name)
{
    OWNED *upper = PyUnicode_FromString(name);
    return upper ? PyObject_CallMethod(upper, "lower", NULL) : NULL;
}
