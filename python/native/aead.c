/* AEAD: whole messages in the authenticated modes. */
#include "python/native/keyed.h"

#include <openssl/err.h>

struct aead {
    struct keyed keyed;
    size_t tag_length;
};

struct call {
    struct aead *aead;
    bool encrypting;
    Py_buffer nonce, data;
    PyObject *associated;
    struct lease lease;
};

static bool set_tag_length(struct aead *aead, PyObject *wanted)
{
    const struct cipher_facts *facts = &aead->keyed.facts;
    const size_t shortest = has_trait(facts, SEINE_TRAIT_TAG_FIXED) ? facts->longest_tag : 1;

    aead->tag_length = usual_tag_length(facts);
    if (wanted != Py_None &&
        !read_number(wanted, "tag_length", shortest, facts->longest_tag, &aead->tag_length))
        return false;
    return !has_trait(facts, SEINE_TRAIT_TAG_DECLARED) ||
           keyed_set(&aead->keyed, OSSL_PARAM_construct_octet_string(OSSL_CIPHER_PARAM_AEAD_TAG,
                                                                     NULL, aead->tag_length));
}

static PyObject *aead_new(PyTypeObject *type, PyObject *arguments, PyObject *keywords)
{
    static char *names[] = {"name", "key", "tag_length", "tweak", NULL};
    const char *name;
    Py_buffer key, tweak = {0};
    PyObject *tag_length = Py_None;

    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "sy*|$OO&:AEAD", names, &name, &key,
                                     &tag_length, optional_buffer, &tweak))
        return NULL;
    struct aead *aead = new_zeroed_object(type);
    if (aead &&
        !(keyed_open(&aead->keyed, name, true, &key, &tweak) && set_tag_length(aead, tag_length)))
        Py_CLEAR(aead);
    PyBuffer_Release(&key);
    PyBuffer_Release(&tweak);
    return (PyObject *)aead;
}

static bool call_has(const struct call *call, unsigned trait)
{
    return has_trait(&call->aead->keyed.facts, trait);
}

static bool authenticate(const struct call *call, const Py_buffer *string)
{
    size_t ignored;

    if (string->len > INT_MAX && call_has(call, SEINE_TRAIT_AAD_LIST | SEINE_TRAIT_TEXT_DECLARED))
        return refuse("%s takes at most %d bytes of associated data in a string",
                      call->aead->keyed.facts.name, INT_MAX);
    return succeeded(
        update_cipher(call->lease.context, NULL, &ignored, bytes_of(string), (size_t)string->len));
}

static bool authenticate_object(const struct call *call, PyObject *object)
{
    Py_buffer string;

    if (PyObject_GetBuffer(object, &string, PyBUF_SIMPLE) < 0)
        return false;
    const bool ok = authenticate(call, &string);
    PyBuffer_Release(&string);
    return ok;
}

static bool authenticate_associated(const struct call *call)
{
    PyObject *associated = call->associated;

    if (associated == Py_None)
        return true;
    if (!call_has(call, SEINE_TRAIT_AAD_LIST) ||
        !(PyList_Check(associated) || PyTuple_Check(associated)))
        return authenticate_object(call, associated);

    /* Another thread may change a list. */
    PyObject *strings = PySequence_Tuple(associated);
    bool ok = strings != NULL;
    for (Py_ssize_t i = 0; ok && i < PyTuple_Size(strings); i++)
        ok = authenticate_object(call, PyTuple_GetItem(strings, i));
    Py_XDECREF(strings);
    return ok;
}

/* In a mode with a list of associated strings and no IV, a nonce is the last of them. */
static bool nonce_is_associated(const struct call *call)
{
    return call_has(call, SEINE_TRAIT_AAD_LIST) && call->aead->keyed.facts.iv_length == 0;
}

/* All that comes before the text, so that a failure after this is the tag's. */
static bool prepare(struct call *call, size_t text_length)
{
    struct keyed *keyed = &call->aead->keyed;
    int ignored;

    return begin_message(keyed, &call->lease,
                         nonce_is_associated(call) ? &(Py_buffer){0} : &call->nonce,
                         call->encrypting) &&
           check_text_length(keyed, &call->lease, text_length) &&
           (!call_has(call, SEINE_TRAIT_TEXT_DECLARED) ||
            succeeded(
                EVP_CipherUpdate(call->lease.context, NULL, &ignored, NULL, (int)text_length))) &&
           authenticate_associated(call) &&
           (!nonce_is_associated(call) || !is_given(&call->nonce) ||
            authenticate(call, &call->nonce));
}

static bool crypt_text(const struct call *call, uint8_t *out, const uint8_t *in, size_t length)
{
    size_t written;
    int rest;

    return update_cipher(call->lease.context, out, &written, in, length) &&
           EVP_CipherFinal_ex(call->lease.context, out + written, &rest);
}

static PyObject *seal(struct call *call)
{
    const size_t length = (size_t)call->data.len, tag_length = call->aead->tag_length;
    const bool tag_leads = call_has(call, SEINE_TRAIT_TAG_LEADS);
    uint8_t *out;
    PyObject *sealed = prepare(call, length) ? new_bytes(length + tag_length, &out) : NULL;

    if (!sealed)
        return NULL;
    OSSL_PARAM tag[] = {OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_AEAD_TAG,
                                                tag_leads ? out : out + length, tag_length),
                        OSSL_PARAM_END};
    if (!succeeded(
            crypt_text(call, tag_leads ? out + tag_length : out, bytes_of(&call->data), length) &&
            EVP_CIPHER_CTX_get_params(call->lease.context, tag)))
        Py_CLEAR(sealed);
    return sealed;
}

static PyObject *raise_invalid_tag(const struct call *call, const char *message)
{
    ERR_clear_error();
    PyErr_SetString(state_of(call->aead)->invalid_tag, message);
    return NULL;
}

static PyObject *unseal(struct call *call)
{
    const size_t total = (size_t)call->data.len, tag_length = call->aead->tag_length;
    const size_t length = total - Py_MIN(total, tag_length);
    const bool tag_leads = call_has(call, SEINE_TRAIT_TAG_LEADS);
    uint8_t *in = bytes_of(&call->data), *out;

    if (!prepare(call, length))
        return NULL;
    if (total < tag_length)
        return raise_invalid_tag(call, "the message is shorter than its tag");
    PyObject *text = new_bytes(length, &out);
    const OSSL_PARAM tag[] = {OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_AEAD_TAG,
                                                      tag_leads ? in : in + length, tag_length),
                              OSSL_PARAM_END};
    if (!text || (EVP_CIPHER_CTX_set_params(call->lease.context, tag) &&
                  crypt_text(call, out, tag_leads ? in + tag_length : in, length)))
        return text;
    OPENSSL_cleanse(out, length);
    Py_DECREF(text);
    return raise_invalid_tag(call, "the key, nonce, associated data or tag length is wrong, or "
                                   "the message is damaged");
}

static PyObject *run(PyObject *self, PyObject *arguments, PyObject *keywords, bool encrypting)
{
    static char *names[] = {"nonce", "data", "associated_data", NULL};
    struct call call = {(struct aead *)self, encrypting, .associated = Py_None};

    if (!PyArg_ParseTupleAndKeywords(arguments, keywords,
                                     encrypting ? "O&y*|O:encrypt" : "O&y*|O:decrypt", names,
                                     optional_buffer, &call.nonce, &call.data, &call.associated))
        return NULL;
    PyObject *result = encrypting ? seal(&call) : unseal(&call);
    end_message(&call.aead->keyed, &call.lease, result != NULL);
    PyBuffer_Release(&call.nonce);
    PyBuffer_Release(&call.data);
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
        {Py_tp_dealloc, keyed_free},
        {0},
    };
    static PyType_Spec spec = {"seine_crypto.AEAD", sizeof(struct aead), .flags = FINAL_TYPE,
                               .slots = slots};
    struct module_state *state = PyModule_GetState(module);

    state->invalid_tag = PyErr_NewExceptionWithDoc(
        "seine_crypto.InvalidTag", "A message is not authentic. None of its text is released.",
        NULL, NULL);
    if (PyModule_AddObjectRef(module, "InvalidTag", state->invalid_tag) < 0)
        return -1;
    return add_type(module, &spec, NULL);
}
