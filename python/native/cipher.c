/* Cipher, for the modes without a tag, and CipherContext, for one of its messages in pieces. */
#include "python/native/keyed.h"

#include "library/layer/held.h"
#include "python/native/parts.h"
#include "python/native/threads.h"

struct cipher_context {
    PyObject base;
    struct message message; /* The context owns a reference to the message's Cipher. */
    struct held held;
    PyThread_type_lock lock;
};

/* None reads as "no padding", so a mode that pads must not take it for its default. */
static bool check_padding(const struct cipher_facts *cipher, const char *padding)
{
    return padding || !has_trait(cipher, SEINE_TRAIT_PADS) ||
           raise_value_error("padding=None is ambiguous for %s: write padding='none' for no "
                             "padding, or padding='pkcs7' for the default",
                             cipher->name);
}

static PyObject *cipher_new(PyTypeObject *type, PyObject *arguments, PyObject *keywords)
{
    static char *names[] = {"name", "key", "padding", "tweak", "cts_mode", NULL};
    static const char left_out[] = "";
    const char *name, *padding = left_out, *cts_mode = NULL;
    BUFFER key = {0}, tweak = {0};

    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "sy*|$zO&z:Cipher", names, &name, &key,
                                     &padding, optional_buffer, &tweak, &cts_mode))
        return NULL;
    const struct keying keying = {span_of(&key), span_of(&tweak),
                                  padding == left_out ? NULL : padding, .cts_mode = cts_mode};
    struct keyed_object *cipher = new_keyed_object(type, name, false);
    if (cipher && !(check_padding(&cipher->keyed.facts, padding) && give_key(cipher, &keying)))
        Py_CLEAR(cipher);
    return (PyObject *)cipher;
}

static bool start(struct message *message, PyObject *self, const Py_buffer *iv, bool encrypting)
{
    return is_well(message, message_start(message, keyed_of(self), span_of(iv), encrypting));
}

static PyObject *update_to_bytes(struct held *held, struct message *message, const Py_buffer *data)
{
    const size_t length = (size_t)data->len;
    uint8_t *out;
    PyObject *result = new_bytes(held_ready(held, message, length), &out);

    if (!result)
        return NULL;
    PyThreadState *thread = leave_python_if(length >= LARGE_INPUT);
    const enum reason reason = held_update(held, message, out, bytes_of(data), length);
    resume_python(thread);
    if (!is_well(message, reason))
        Py_CLEAR(result);
    return result;
}

/* Cutting the padding off a long text would copy it, so its last block is decrypted apart. */
static PyObject *crypt_whole(struct message *message, const Py_buffer *data)
{
    struct held held = {0};

    if (!is_well(message, message_check(message, (uint64_t)data->len, true)))
        return NULL;
    if (data->len < LARGE_INPUT || !message_strips_padding(message))
        return finish_to_bytes(message, data->buf, (size_t)data->len);

    PyObject *result = update_to_bytes(&held, message, data);
    /* No one else has the bytes yet, so Python lengthens them where they lie. */
    if (result)
        PyBytes_ConcatAndDel(&result, finish_to_bytes(message, held.data, held.length));
    held_clear(&held);
    return result;
}

static PyObject *run_whole(PyObject *self, PyObject *arguments, PyObject *keywords, bool encrypting)
{
    static char *names[] = {"data", "iv", NULL};
    BUFFER data = {0}, iv = {0};
    PyObject *given[3], *result = NULL;
    struct message message;

    if (unpack(arguments, keywords, encrypting ? "O|O:encrypt" : "O|O:decrypt", names, 1, 2,
               given) &&
        read_buffer(given[0], &data) && optional_buffer(given[1], &iv)) {
        result = start(&message, self, &iv, encrypting) ? crypt_whole(&message, &data) : NULL;
        message_end(&message);
    }
    return result;
}

static PyObject *new_context(PyObject *self, PyObject *arguments, PyObject *keywords,
                             bool encrypting)
{
    static char *names[] = {"iv", NULL};
    BUFFER iv = {0};
    PyObject *given[3];

    if (!unpack(arguments, keywords, encrypting ? "|O:encryptor" : "|O:decryptor", names, 0, 1,
                given) ||
        !optional_buffer(given[0], &iv))
        return NULL;
    struct cipher_context *context = new_zeroed_object(state_of(self)->context_type);
    if (context && !(start(&context->message, Py_NewRef(self), &iv, encrypting) &&
                     ensure_lock(&context->lock)))
        Py_CLEAR(context);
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

/* A NULL `data` ends the message. So does a failure, or the output could go on with a gap. */
static PyObject *advance(PyObject *self, const Py_buffer *data)
{
    struct cipher_context *context = (struct cipher_context *)self;
    struct message *message = &context->message;
    struct held *held = &context->held;
    PyObject *result = NULL;

    take_lock(context->lock);
    if (message->lease.context) {
        result = data ? update_to_bytes(held, message, data)
                      : finish_to_bytes(message, held->data, held->length);
        if (!data || !result) {
            message_end(message);
            held_clear(held);
        }
    } else {
        raise_value_error("this message has ended; start the next with encryptor() or decryptor()");
    }
    release_lock(context->lock);
    return result;
}

static PyObject *context_update(PyObject *self, PyObject *argument)
{
    BUFFER data = {0};
    return read_buffer(argument, &data) ? advance(self, &data) : NULL;
}

static PyObject *context_finalize(PyObject *self, PyObject *Py_UNUSED(none))
{
    return advance(self, NULL);
}

static void context_free(struct cipher_context *context)
{
    message_end(&context->message);
    held_clear(&context->held);
    Py_DECREF(owner_of(&context->message));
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
        {Py_tp_doc, "Cipher(name, key, *, padding=..., tweak=None, cts_mode=None)\n--\n\n"
                    "A cipher without a tag, such as 'twofish-256-cbc', with its key.\n\n"
                    "For ECB and CBC, padding is 'pkcs7' (the default), 'zero' or 'none'.\n"
                    "tweak is Threefish's. CBC-CTS needs cts_mode: 'CS1', 'CS2' or 'CS3'.\n"
                    "Many threads may use one object. For new data prefer AEAD."},
        {Py_tp_new, cipher_new},
        {Py_tp_methods, methods},
        {Py_tp_getset, keyed_attributes},
        {Py_tp_repr, repr_with_name},
        {Py_tp_dealloc, free_keyed_object},
        {0},
    };
    static PyType_Spec spec = {"seine_crypto.Cipher", sizeof(struct keyed_object),
                               .flags = FINAL_TYPE, .slots = slots};

    return add_context(module) < 0 ? -1 : add_type(module, &spec, NULL);
}
