/* skein_kdf() and skein_pbkdf(). */
#include "python/native/arguments.h"

#include <openssl/kdf.h>

#include "python/native/parts.h"
#include "python/native/threads.h"

static bool read_state(PyObject *state, size_t *bits)
{
    const Py_ssize_t number = state ? PyNumber_AsSsize_t(state, NULL) : 512;

    *bits = (size_t)number;
    return number == 256 || number == 512 || number == 1024 ||
           (!PyErr_Occurred() && raise_value_error("state must be 256, 512 or 1024"));
}

static PyObject *derive(const char *kind, PyObject *state, PyObject *wanted,
                        const OSSL_PARAM params[], bool is_long)
{
    size_t bits, length = 0;
    char name[32];
    uint8_t *out;

    if (!read_state(state, &bits) || !read_number(wanted, "length", 1, LONGEST_OUTPUT, &length))
        return NULL;
    PyObject *result = new_bytes(length, &out);
    if (!result)
        return NULL;
    (void)snprintf(name, sizeof name, "SKEIN-%u-%s", (unsigned)bits, kind);

    EVP_KDF *kdf = EVP_KDF_fetch(library(), name, NULL);
    EVP_KDF_CTX *context = kdf ? EVP_KDF_CTX_new(kdf) : NULL;
    PyThreadState *thread = leave_python_if(is_long || length >= LARGE_INPUT);
    const int ok = context && EVP_KDF_derive(context, out, length, params) > 0;
    resume_python(thread);
    EVP_KDF_CTX_free(context);
    EVP_KDF_free(kdf);

    if (!succeeded(ok))
        Py_CLEAR(result);
    return result;
}

static PyObject *skein_kdf(PyObject *Py_UNUSED(module), PyObject *arguments, PyObject *keywords)
{
    static char *names[] = {"key", "length", "info", "person", "state", NULL};
    BUFFER key = {0}, info = {0}, person = {0};
    PyObject *length, *state = NULL;

    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "y*O|$y*y*O:skein_kdf", names, &key,
                                     &length, &info, &person, &state))
        return NULL;
    const OSSL_PARAM params[] = {octets_param(OSSL_KDF_PARAM_KEY, &key),
                                 octets_param(OSSL_KDF_PARAM_INFO, &info),
                                 octets_param(SEINE_PARAM_CUSTOM, &person), OSSL_PARAM_END};
    return derive("KDF", state, length, params, key.len + info.len + person.len >= LARGE_INPUT);
}

static PyObject *skein_pbkdf(PyObject *Py_UNUSED(module), PyObject *arguments, PyObject *keywords)
{
    static char *names[] = {"password", "salt", "iterations", "length", "state", NULL};
    BUFFER password = {0}, salt = {0};
    PyObject *iterations, *length, *state = NULL;
    size_t count = 0;

    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "y*y*OO|$O:skein_pbkdf", names, &password,
                                     &salt, &iterations, &length, &state))
        return NULL;
    const OSSL_PARAM params[] = {octets_param(OSSL_KDF_PARAM_PASSWORD, &password),
                                 octets_param(OSSL_KDF_PARAM_SALT, &salt),
                                 OSSL_PARAM_size_t(OSSL_KDF_PARAM_ITER, &count), OSSL_PARAM_END};
    /* The message is the salt repeated, and Skein counts its bytes in a word. */
    const size_t most = SIZE_MAX / (size_t)Py_MAX(salt.len, 8);
    return read_number(iterations, "iterations", 1, most, &count)
               ? derive("PBKDF", state, length, params, true)
               : NULL;
}

PyMethodDef kdf_functions[] = {
    {"skein_kdf", WITH_KEYWORDS(skein_kdf),
     "skein_kdf(key, length, *, info=b'', person=b'', state=512)\n--\n\n"
     "Derive length bytes from a key, with the Skein of that many state bits.\n\n"
     "info names what is derived. Another length gives an unrelated result."},
    {"skein_pbkdf", WITH_KEYWORDS(skein_pbkdf),
     "skein_pbkdf(password, salt, iterations, length, *, state=512)\n--\n\n"
     "Derive length bytes from a password, and a salt of at least 8 bytes.\n\n"
     "It costs an attacker no memory, so for a new design prefer hashlib.scrypt."},
    {0},
};
