/* Cipher, for the modes without a tag, and CipherContext, for one of its messages in pieces. */
#include "python/native/message.h"

#include "impl/bytes.h"
#include "python/native/threads.h"

struct cipher {
    struct keyed keyed;
    enum padding padding;
};

struct cipher_context {
    PyObject base;
    struct message message; /* it owns a reference to its cipher */
    PyThread_type_lock lock;
};

static bool set_padding(struct cipher *cipher, const char *name)
{
    static const char *const names[] = {
        [PADDING_PKCS7] = "pkcs7", [PADDING_ZERO] = "zero", [PADDING_NONE] = "none"};
    unsigned provider_pads = false;

    cipher->padding = PADDING_NONE;
    if (!has_trait(&cipher->keyed.facts, SEINE_TRAIT_PADS))
        return !name ||
               refuse("%s takes no padding: that is for ECB and CBC", cipher->keyed.facts.name);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (!name || strcmp(name, names[i]) == 0) {
            cipher->padding = (enum padding)i;
            return keyed_set(&cipher->keyed,
                             OSSL_PARAM_construct_uint(OSSL_CIPHER_PARAM_PADDING, &provider_pads));
        }
    }
    return refuse("padding must be 'pkcs7', 'zero' or 'none'");
}

static bool set_cts_mode(struct keyed *keyed, const char *name)
{
    const char *key = OSSL_CIPHER_PARAM_CTS_MODE;

    if (!OSSL_PARAM_locate_const(EVP_CIPHER_CTX_settable_params(keyed->model), key))
        return refuse("%s takes no cts_mode: that is for CBC-CTS", keyed->facts.name);
    return keyed_set(keyed, OSSL_PARAM_construct_utf8_string(key, (char *)name, 0));
}

static PyObject *cipher_new(PyTypeObject *type, PyObject *arguments, PyObject *keywords)
{
    static char *names[] = {"name", "key", "padding", "tweak", "cts_mode", NULL};
    const char *name, *padding = NULL, *cts_mode = NULL;
    Py_buffer key, tweak = {0};

    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "sy*|$zO&z:Cipher", names, &name, &key,
                                     &padding, optional_buffer, &tweak, &cts_mode))
        return NULL;
    struct cipher *cipher = new_zeroed_object(type);
    if (cipher &&
        !(keyed_open(&cipher->keyed, name, false, &key, &tweak) && set_padding(cipher, padding) &&
          (!cts_mode || set_cts_mode(&cipher->keyed, cts_mode))))
        Py_CLEAR(cipher);
    PyBuffer_Release(&key);
    PyBuffer_Release(&tweak);
    return (PyObject *)cipher;
}

static bool start(struct message *message, PyObject *self, const Py_buffer *iv, bool encrypting)
{
    struct cipher *cipher = (struct cipher *)self;

    *message = (struct message){&cipher->keyed, encrypting, .padding = cipher->padding};
    return begin_message(&cipher->keyed, &message->lease, iv, encrypting);
}

static PyObject *run_whole(PyObject *self, PyObject *arguments, PyObject *keywords, bool encrypting)
{
    static char *names[] = {"data", "iv", NULL};
    Py_buffer data, iv = {0};
    struct message message;

    if (!PyArg_ParseTupleAndKeywords(arguments, keywords,
                                     encrypting ? "y*|O&:encrypt" : "y*|O&:decrypt", names, &data,
                                     optional_buffer, &iv))
        return NULL;
    PyObject *result =
        start(&message, self, &iv, encrypting) ? message_whole(&message, &data) : NULL;
    message_clear(&message, result != NULL);
    PyBuffer_Release(&data);
    PyBuffer_Release(&iv);
    return result;
}

static PyObject *new_context(PyObject *self, PyObject *arguments, PyObject *keywords,
                             bool encrypting)
{
    static char *names[] = {"iv", NULL};
    Py_buffer iv = {0};

    if (!PyArg_ParseTupleAndKeywords(arguments, keywords,
                                     encrypting ? "|O&:encryptor" : "|O&:decryptor", names,
                                     optional_buffer, &iv))
        return NULL;
    struct cipher_context *context = new_zeroed_object(state_of(self)->context_type);
    if (context) {
        context->lock = PyThread_allocate_lock();
        if (!start(&context->message, Py_NewRef(self), &iv, encrypting) ||
            !(context->lock || raise_no_memory()))
            Py_CLEAR(context);
    }
    PyBuffer_Release(&iv);
    return (PyObject *)context;
}

static PyObject *cipher_encrypt(PyObject *self, PyObject *arguments, PyObject *keywords)
{
    return run_whole(self, arguments, keywords, true);
}

static PyObject *cipher_decrypt(PyObject *self, PyObject *arguments, PyObject *keywords)
{
    return run_whole(self, arguments, keywords, false);
}

static PyObject *cipher_encryptor(PyObject *self, PyObject *arguments, PyObject *keywords)
{
    return new_context(self, arguments, keywords, true);
}

static PyObject *cipher_decryptor(PyObject *self, PyObject *arguments, PyObject *keywords)
{
    return new_context(self, arguments, keywords, false);
}

/* No data ends the message. So does a failure, or the output could go on with a gap. */
static PyObject *advance(PyObject *self, const Py_buffer *data)
{
    struct cipher_context *context = (struct cipher_context *)self;
    struct message *message = &context->message;
    PyObject *result = NULL;

    take_lock(context->lock);
    if (message->lease.context) {
        result = data ? message_update(message, data) : message_finish(message);
        if (!data || !result)
            message_clear(message, result != NULL);
    } else {
        refuse("this message has ended; start the next with encryptor() or decryptor()");
    }
    release_lock(context->lock);
    return result;
}

static PyObject *context_update(PyObject *self, PyObject *argument)
{
    Py_buffer data;

    if (PyObject_GetBuffer(argument, &data, PyBUF_SIMPLE) < 0)
        return NULL;
    PyObject *result = advance(self, &data);
    PyBuffer_Release(&data);
    return result;
}

static PyObject *context_finalize(PyObject *self, PyObject *Py_UNUSED(none))
{
    return advance(self, NULL);
}

static void context_free(struct cipher_context *context)
{
    message_clear(&context->message, false);
    Py_DECREF(&context->message.keyed->base);
    if (context->lock)
        PyThread_free_lock(context->lock);
    free_object(context);
}

static int add_context(PyObject *module)
{
    static PyMethodDef methods[] = {
        {"update", context_update, METH_O,
         "update($self, data, /)\n--\n\n"
         "Take more of the message, and return the output that is ready.\n\n"
         "With CTS, XTS and the key wraps, all of it waits for finalize()."},
        {"finalize", context_finalize, METH_NOARGS,
         "finalize($self, /)\n--\n\nEnd the message, and return the rest of the output."},
        {0},
    };
    static PyType_Slot slots[] = {
        {Py_tp_doc, "One message in pieces. Cipher.encryptor() and decryptor() make one."},
        {Py_tp_methods, methods},
        {Py_tp_dealloc, context_free},
        {0},
    };
    static PyType_Spec spec = {"seine_crypto.CipherContext", sizeof(struct cipher_context),
                               .flags = FINAL_TYPE | Py_TPFLAGS_DISALLOW_INSTANTIATION,
                               .slots = slots};
    struct module_state *state = PyModule_GetState(module);

    return add_type(module, &spec, &state->context_type);
}

int add_cipher(PyObject *module)
{
    static PyMethodDef methods[] = {
        {"encrypt", WITH_KEYWORDS(cipher_encrypt),
         "encrypt($self, /, data, iv=None)\n--\n\n"
         "Encrypt a whole message. ECB takes no IV, and a key wrap has a default one."},
        {"decrypt", WITH_KEYWORDS(cipher_decrypt),
         "decrypt($self, /, data, iv=None)\n--\n\n"
         "Decrypt a whole message. In most modes a wrong key gives noise, and no error."},
        {"encryptor", WITH_KEYWORDS(cipher_encryptor),
         "encryptor($self, /, iv=None)\n--\n\nReturn a CipherContext that encrypts in pieces."},
        {"decryptor", WITH_KEYWORDS(cipher_decryptor),
         "decryptor($self, /, iv=None)\n--\n\nReturn a CipherContext that decrypts in pieces."},
        {0},
    };
    static PyType_Slot slots[] = {
        {Py_tp_doc, "Cipher(name, key, *, padding=None, tweak=None, cts_mode=None)\n--\n\n"
                    "A cipher without a tag, such as 'twofish-256-cbc', with its key.\n\n"
                    "For ECB and CBC, padding is 'pkcs7' (the default), 'zero' or 'none'.\n"
                    "tweak is Threefish's. cts_mode is 'CS1' (the default), 'CS2' or 'CS3'.\n"
                    "Many threads may use one object. For new data prefer AEAD."},
        {Py_tp_new, cipher_new},
        {Py_tp_methods, methods},
        {Py_tp_getset, keyed_attributes},
        {Py_tp_repr, repr_with_name},
        {Py_tp_dealloc, keyed_free},
        {0},
    };
    static PyType_Spec spec = {"seine_crypto.Cipher", sizeof(struct cipher), .flags = FINAL_TYPE,
                               .slots = slots};

    return add_context(module) < 0 ? -1 : add_type(module, &spec, NULL);
}
