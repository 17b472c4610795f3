#include "python/native/errors.h"

#include <openssl/err.h>

bool raise_value_error(const char *format, ...)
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
    return is_out_of_memory ? raise_no_memory() : raise_value_error("%s", explanation);
}

bool raise_unknown_name(const char *taker, const char *name)
{
    ERR_clear_error();
    OWNED *names = PyImport_ImportModule("seine_crypto._names");
    OWNED *message = names ? PyObject_CallMethod(names, "explain", "ss", taker, name) : NULL;

    if (message)
        PyErr_SetObject(PyExc_ValueError, message);
    return false;
}
