#include "python/native/hash.h"

#include "python/native/parts.h"
#include "python/native/threads.h"

struct hash {
    PyObject base;
    EVP_MAC_CTX *context;
    /*
     * With no context yet, the hash is `start` followed by `early`. A short message then costs one
     * copy of a context, at its digest, and not two.
     */
    const EVP_MAC_CTX *start;
    uint8_t early[128];
    size_t early_length;
    struct hash_facts facts;
    /* The first large update makes this. Until then the interpreter's lock is enough. */
    PyThread_type_lock lock;
};

static EVP_MAC_CTX *copy_context(const struct hash *hash)
{
    take_lock(hash->lock);
    EVP_MAC_CTX *copy = EVP_MAC_CTX_dup(hash->context ? hash->context : hash->start);
    release_lock(hash->lock);

    if (hash->context || (copy && EVP_MAC_update(copy, hash->early, hash->early_length)))
        return copy;
    EVP_MAC_CTX_free(copy);
    return NULL;
}

static bool absorb(struct hash *hash, const Py_buffer *data)
{
    const size_t length = (size_t)data->len;
    const bool is_long = length >= LARGE_INPUT;

    if (!hash->context && length <= sizeof hash->early - hash->early_length) {
        memcpy(hash->early + hash->early_length, bytes_of(data), length);
        hash->early_length += length;
        return true;
    }
    if (!hash->context)
        hash->context = copy_context(hash);
    if (!succeeded(hash->context != NULL) || (is_long && !ensure_lock(&hash->lock)))
        return false;
    take_lock(hash->lock);
    PyThreadState *thread = leave_python_if(is_long);
    const int ok = EVP_MAC_update(hash->context, bytes_of(data), length);
    resume_python(thread);
    release_lock(hash->lock);
    return succeeded(ok);
}

PyObject *new_hash(const struct module_state *state, EVP_MAC_CTX *context, const EVP_MAC_CTX *start,
                   struct hash_facts facts, const Py_buffer *data)
{
    struct hash *hash = succeeded(context || start) ? new_zeroed_object(state->hash_type) : NULL;

    if (!hash) {
        EVP_MAC_CTX_free(context);
        return NULL;
    }
    hash->context = context;
    hash->start = start;
    hash->facts = facts;
    if (!absorb(hash, data))
        Py_CLEAR(hash);
    return (PyObject *)hash;
}

static void hash_free(struct hash *hash)
{
    EVP_MAC_CTX_free(hash->context);
    wipe(hash->early, hash->early_length);
    if (hash->lock)
        PyThread_free_lock(hash->lock);
    free_object(hash);
}

static PyObject *hash_update(PyObject *self, PyObject *argument)
{
    BUFFER data = {0};
    const bool ok = read_buffer(argument, &data) && absorb((struct hash *)self, &data);
    return ok ? Py_NewRef(Py_None) : NULL;
}

static PyObject *hash_digest(PyObject *self, PyObject *Py_UNUSED(none))
{
    const struct hash *hash = (struct hash *)self;
    size_t size = hash->facts.digest_size;
    uint8_t *out;
    PyObject *digest = new_bytes(size, &out);

    if (!digest)
        return NULL;
    EVP_MAC_CTX *copy = copy_context(hash);
    PyThreadState *thread = leave_python_if(size >= LARGE_INPUT);
    const int ok = copy && EVP_MAC_final(copy, out, &size, size);
    resume_python(thread);
    EVP_MAC_CTX_free(copy);
    if (!succeeded(ok))
        Py_CLEAR(digest);
    return digest;
}

static PyObject *hash_hexdigest(PyObject *self, PyObject *Py_UNUSED(none))
{
    OWNED *digest = hash_digest(self, NULL);
    return digest ? PyObject_CallMethod(digest, "hex", NULL) : NULL;
}

static PyObject *hash_copy(PyObject *self, PyObject *Py_UNUSED(none))
{
    const struct hash *hash = (struct hash *)self;
    return new_hash(state_of(hash), copy_context(hash), NULL, hash->facts, &(Py_buffer){0});
}

static PyObject *hash_name(PyObject *self, void *Py_UNUSED(closure))
{
    return name_to_python(((struct hash *)self)->facts.name);
}

static PyObject *hash_digest_size(PyObject *self, void *Py_UNUSED(closure))
{
    return PyLong_FromSize_t(((struct hash *)self)->facts.digest_size);
}

static PyObject *hash_block_size(PyObject *self, void *Py_UNUSED(closure))
{
    return PyLong_FromSize_t(((struct hash *)self)->facts.block_size);
}

int add_hash(PyObject *module)
{
    static PyMethodDef methods[] = {
        {"update", hash_update, METH_O, "update($self, data, /)\n--\n\nAdd data to the message."},
        {"digest", hash_digest, METH_NOARGS,
         "digest($self, /)\n--\n\nReturn the digest of the message so far. More may follow."},
        {"hexdigest", hash_hexdigest, METH_NOARGS,
         "hexdigest($self, /)\n--\n\nReturn the digest as hex digits."},
        {"copy", hash_copy, METH_NOARGS,
         "copy($self, /)\n--\n\nReturn a separate hash with the same key and message so far."},
        {0},
    };
    static PyGetSetDef attributes[] = {
        {"name", hash_name, .doc = "Such as 'skein512' or 'twofish-256-cmac'."},
        {"digest_size", hash_digest_size, .doc = "The digest's length in bytes."},
        {"block_size", hash_block_size, .doc = "The block's length in bytes."},
        {0},
    };
    static PyType_Slot slots[] = {
        {Py_tp_doc, "A hash or MAC under way, as in hashlib. skein512() and cmac() make one."},
        {Py_tp_methods, methods},
        {Py_tp_getset, attributes},
        {Py_tp_repr, repr_with_name},
        {Py_tp_dealloc, hash_free},
        {0},
    };
    static PyType_Spec spec = {"seine_crypto.Hash", sizeof(struct hash), .slots = slots,
                               .flags = FINAL_TYPE | Py_TPFLAGS_DISALLOW_INSTANTIATION};
    struct module_state *state = PyModule_GetState(module);

    return add_type(module, &spec, &state->hash_type);
}
