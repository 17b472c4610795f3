#include "python/native/library.h"

#include <openssl/err.h>
#include <openssl/provider.h>

/*
 * Shared by all interpreters, and never freed, since threads may still be at work when Python ends.
 * Nothing here touches the default context or the configuration: they may be Python's own.
 */
static OSSL_LIB_CTX *context;
static const char *build_info;
static int settings_are_valid;

static bool load_seine(void)
{
    OSSL_PARAM params[] = {
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, &build_info, 0),
        OSSL_PARAM_int(OSSL_PROV_PARAM_STATUS, &settings_are_valid),
        OSSL_PARAM_END,
    };
    OSSL_LIB_CTX *fresh = OSSL_LIB_CTX_new();
    const OSSL_PROVIDER *seine =
        fresh && OSSL_PROVIDER_add_builtin(fresh, "seine", seine_provider_init)
            ? OSSL_PROVIDER_load(fresh, "seine")
            : NULL;

    if (!succeeded(seine && OSSL_PROVIDER_get_params(seine, params))) {
        OSSL_LIB_CTX_free(fresh);
        return false;
    }
    context = fresh;
    return true;
}

bool library_open(void)
{
    if (!context && !load_seine())
        return false;
    if (!settings_are_valid)
        PyErr_Format(PyExc_ImportError, "%s", build_info);
    return settings_are_valid;
}

OSSL_LIB_CTX *library(void)
{
    return context;
}

const char *library_build_info(void)
{
    return build_info;
}

bool refuse(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    PyErr_FormatV(PyExc_ValueError, format, arguments);
    va_end(arguments);
    ERR_clear_error();
    return false;
}

bool raise_no_memory(void)
{
    ERR_clear_error();
    PyErr_NoMemory();
    return false;
}

/* Seine explains each of its errors. Above them, OpenSSL may add one that has no text. */
bool raise_provider_error(void)
{
    char explanation[512] = "OpenSSL failed, and gave no reason";
    bool is_out_of_memory = false;
    const char *text;

    for (unsigned long code; (code = ERR_get_error_all(NULL, NULL, NULL, &text, NULL));) {
        const char *reason = ERR_reason_error_string(code);
        is_out_of_memory = is_out_of_memory || ERR_GET_REASON(code) == ERR_R_MALLOC_FAILURE ||
                           (reason && strcmp(reason, "out of memory") == 0);
        if (*text)
            (void)snprintf(explanation, sizeof explanation, "%s", text);
    }
    return is_out_of_memory ? raise_no_memory() : refuse("%s", explanation);
}

bool refuse_name(const char *taker, const char *name)
{
    ERR_clear_error();
    PyObject *names = PyImport_ImportModule("seine_crypto._names");
    PyObject *message = names ? PyObject_CallMethod(names, "explain", "ss", taker, name) : NULL;

    if (message)
        PyErr_SetObject(PyExc_ValueError, message);
    Py_XDECREF(message);
    Py_XDECREF(names);
    return false;
}

PyObject *name_to_python(const char *name)
{
    PyObject *upper = PyUnicode_FromString(name);
    PyObject *lower = upper ? PyObject_CallMethod(upper, "lower", NULL) : NULL;

    Py_XDECREF(upper);
    return lower;
}
