/* AEAD: whole messages in the authenticated modes. */
#include "python/native/keyed.h"

#include "python/native/parts.h"
#include "python/native/threads.h"

static PyObject *aead_new(PyTypeObject *type, PyObject *arguments, PyObject *keywords)
{
    static char *names[] = {"name", "key", "tag_length", "tweak", NULL};
    const char *name;
    BUFFER key = {0}, tweak = {0};
    PyObject *tag_length = Py_None;

    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "sy*|$OO&:AEAD", names, &name, &key,
                                     &tag_length, optional_buffer, &tweak))
        return NULL;
    struct keying keying = {.key = span_of(&key), .tweak = span_of(&tweak)};
    struct keyed_object *aead = new_keyed_object(type, name, true);
    if (aead && !((tag_length == Py_None ||
                   read_number(tag_length, "tag_length", aead->keyed.facts.min_tag_length,
                               aead->keyed.facts.max_tag_length, &keying.tag_length)) &&
                  give_key(aead, &keying)))
        Py_CLEAR(aead);
    return (PyObject *)aead;
}

static bool authenticate(struct message *message, PyObject *object, size_t size)
{
    BUFFER string = {0};

    if (!read_buffer(object, &string))
        return false;
    PyThreadState *thread = leave_python_if(string.len >= LARGE_INPUT);
    const enum reason reason = message_authenticate(message, span_of(&string), size);
    resume_python(thread);
    return is_well(message, reason);
}

static bool authenticate_associated(struct message *message, PyObject *associated, size_t size)
{
    if (!message_has(message, SEINE_TRAIT_AAD_LIST) ||
        !(PyList_Check(associated) || PyTuple_Check(associated)))
        return associated == Py_None || authenticate(message, associated, size);

    /* Another thread may change a list. */
    OWNED *strings = PySequence_Tuple(associated);
    bool ok = strings != NULL;
    for (Py_ssize_t i = 0; ok && i < PyTuple_Size(strings); i++)
        ok = authenticate(message, PyTuple_GetItem(strings, i), size);
    return ok;
}

static PyObject *run(PyObject *self, PyObject *arguments, PyObject *keywords, bool encrypting)
{
    static char *names[] = {"nonce", "data", "associated_data", NULL};
    BUFFER nonce = {0}, data = {0};
    PyObject *given[3], *result = NULL;
    struct message message;

    if (!unpack(arguments, keywords, encrypting ? "OO|O:encrypt" : "OO|O:decrypt", names, 2, 3,
                given) ||
        !optional_buffer(given[0], &nonce) || !read_buffer(given[1], &data))
        return NULL;
    /* SIV has no IV, and takes a nonce as the last of its associated strings. */
    const bool nonce_is_string = is_given(&nonce) && keyed_of(self)->facts.iv_length == 0;
    const struct span iv = nonce_is_string ? (struct span){0} : span_of(&nonce);
    const size_t size = (size_t)data.len;

    if (is_well(&message, message_start(&message, keyed_of(self), iv, encrypting)) &&
        is_well(&message, message_check(&message, size, true)) &&
        authenticate_associated(&message, given[2], size) &&
        (!nonce_is_string || authenticate(&message, given[0], size)))
        result = finish_to_bytes(&message, data.buf, size);
    message_end(&message);
    return result;
}

static PyObject *aead_encrypt(PyObject *self, PyObject *arguments, PyObject *keywords)
{
    return run(self, arguments, keywords, true);
}

static PyObject *aead_decrypt(PyObject *self, PyObject *arguments, PyObject *keywords)
{
    return run(self, arguments, keywords, false);
}

int add_aead(PyObject *module)
{
    static PyMethodDef methods[] = {
        {"encrypt", WITH_KEYWORDS(aead_encrypt),
         "encrypt($self, /, nonce, data, associated_data=None)\n--\n\n"
         "Return the encrypted data and its tag, which in SIV comes first.\n\n"
         "Never use a nonce twice under one key. For SIV, nonce may be None and\n"
         "associated_data a list."},
        {"decrypt", WITH_KEYWORDS(aead_decrypt),
         "decrypt($self, /, nonce, data, associated_data=None)\n--\n\n"
         "Return the text that encrypt() was given, or raise InvalidTag."},
        {0},
    };
    static PyType_Slot slots[] = {
        {Py_tp_doc, "AEAD(name, key, *, tag_length=None, tweak=None)\n--\n\n"
                    "An authenticated cipher, such as 'twofish-256-gcm', with its key.\n\n"
                    "The tag has 16 bytes by default, or 8 with TWINE. tweak is Threefish's.\n"
                    "Many threads may use one object."},
        {Py_tp_new, aead_new},
        {Py_tp_methods, methods},
        {Py_tp_getset, keyed_attributes},
        {Py_tp_repr, repr_with_name},
        {Py_tp_dealloc, free_keyed_object},
        {0},
    };
    static PyType_Spec spec = {"seine_crypto.AEAD", sizeof(struct keyed_object),
                               .flags = FINAL_TYPE, .slots = slots};
    struct module_state *state = PyModule_GetState(module);

    state->invalid_tag = PyErr_NewExceptionWithDoc(
        "seine_crypto.InvalidTag", "A message is not authentic. None of its text is released.",
        NULL, NULL);
    if (PyModule_AddObjectRef(module, "InvalidTag", state->invalid_tag) < 0)
        return -1;
    return add_type(module, &spec, NULL);
}
