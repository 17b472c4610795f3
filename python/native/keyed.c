#include "python/native/keyed.h"

#include <openssl/err.h>

#include "python/native/threads.h"

struct keyed_object *new_keyed_object(PyTypeObject *type, const char *name, bool has_tag)
{
    struct keyed_object *object = new_zeroed_object(type);

    if (!object)
        return NULL;
    if (!find_cipher(&object->keyed.facts, name))
        raise_unknown_name(has_tag ? "AEAD" : "Cipher", name);
    else if (has_tag != (object->keyed.facts.max_tag_length > 0))
        raise_value_error(has_tag ? "%s has no tag, so use Cipher for it"
                                  : "%s is an authenticated mode, so use AEAD for it",
                          object->keyed.facts.name);
    else
        return object;
    Py_DECREF(object);
    return NULL;
}

bool give_key(struct keyed_object *object, const struct keying *keying)
{
    const struct cipher_facts *cipher = &object->keyed.facts;

    switch (keyed_open(&object->keyed, keying)) {
    case ALL_WELL:
        return true;
    case WRONG_KEY_LENGTH:
        if (cipher->min_key_length == cipher->max_key_length)
            return raise_value_error("%s takes a key of %zu bytes, not %zu", cipher->name,
                                     cipher->key_length, keying->key.length);
        return raise_value_error("%s takes a key of %zu to %zu bytes, not %zu", cipher->name,
                                 cipher->min_key_length, cipher->max_key_length,
                                 keying->key.length);
    case WRONG_TWEAK_LENGTH:
        return raise_value_error("%s takes a tweak of %d bytes, not %zu", cipher->name,
                                 THREEFISH_TWEAK, keying->tweak.length);
    case UNKNOWN_PADDING:
        return raise_value_error("padding must be 'pkcs7', 'zero' or 'none'");
    case MISSING_CTS_MODE:
        return raise_value_error("%s needs cts_mode: OpenSSL and Seine 1 write 'CS1' by default, "
                                 "and BouncyCastle and Botan write 'CS3'",
                                 cipher->name);
    case UNUSED_TWEAK:
        return raise_value_error("%s takes no tweak: that is for Threefish", cipher->name);
    case UNUSED_PADDING:
        return raise_value_error("%s takes no padding: that is for ECB and CBC", cipher->name);
    case UNUSED_CTS_MODE:
        return raise_value_error("%s takes no cts_mode: that is for CBC-CTS", cipher->name);
    default:
        return raise_provider_error();
    }
}

void free_keyed_object(struct keyed_object *object)
{
    keyed_clear(&object->keyed);
    free_object(object);
}

static PyObject *get_name(PyObject *self, void *Py_UNUSED(closure))
{
    return name_to_python(keyed_of(self)->facts.name);
}

static PyObject *get_block_size(PyObject *self, void *Py_UNUSED(closure))
{
    return PyLong_FromSize_t(keyed_of(self)->facts.block_size);
}

PyGetSetDef keyed_attributes[] = {
    {"name", get_name, .doc = "The cipher's name, as algorithms() spells it."},
    {"block_size", get_block_size, .doc = "The block's true length in bytes."},
    {0},
};

static bool raise_invalid_tag(const struct message *message, const char *why)
{
    ERR_clear_error();
    PyErr_SetString(state_of(owner_of(message))->invalid_tag, why);
    return false;
}

bool raise_reason(const struct message *message, enum reason reason)
{
    const struct cipher_facts *cipher = &message->keyed->facts;
    const bool depends_on_iv =
        has_trait(cipher, SEINE_TRAIT_TEXT_DECLARED) && message->lease.longest_text < INT_MAX;

    switch (reason) {
    case NO_MEMORY:
        return raise_no_memory();
    case MISSING_IV:
        return raise_value_error("%s needs %s, usually of %zu bytes", cipher->name,
                                 cipher->max_tag_length ? "a nonce" : "an IV", cipher->iv_length);
    case UNUSED_IV:
        return raise_value_error("%s takes no IV", cipher->name);
    case STRING_TOO_LONG:
        return raise_value_error("%s takes at most %d bytes of associated data in a string",
                                 cipher->name, INT_MAX);
    case TEXT_TOO_LONG:
        return raise_value_error("%s takes at most %llu bytes in a message%s", cipher->name,
                                 (unsigned long long)message->lease.longest_text,
                                 depends_on_iv ? ", or more under a shorter nonce" : "");
    case KEY_WORN_OUT:
        return raise_value_error("%s encrypts at most %llu bytes under one key, or its small "
                                 "blocks could repeat and give the text away; use a new key",
                                 cipher->name, (unsigned long long)cipher->max_encrypted);
    case EMPTY_TEXT:
        return raise_value_error("%s cannot take an empty message", cipher->name);
    case PARTIAL_BLOCK:
        return raise_value_error("%s needs whole blocks of %zu bytes here, not %llu bytes",
                                 cipher->name, cipher->block_size,
                                 (unsigned long long)message->checked);
    case SHORTER_THAN_TAG:
        return raise_invalid_tag(message, "the message is shorter than its tag");
    case WRONG_TAG:
        return raise_invalid_tag(message, "the key, nonce, associated data or tag length is "
                                          "wrong, or the message is damaged");
    case WRONG_PADDING:
        return raise_value_error("wrong padding: the key or IV is wrong, the data is damaged, or "
                                 "it needs padding='zero' or padding='none'");
    default:
        return raise_provider_error();
    }
}

PyObject *finish_to_bytes(struct message *message, const uint8_t *in, size_t length)
{
    const size_t room = message_room(message, length);
    size_t written;
    uint8_t *out;
    OWNED *result = new_bytes(room, &out);

    if (!result)
        return NULL;
    PyThreadState *thread = leave_python_if(length >= LARGE_INPUT);
    const enum reason reason =
        message_finish(message, out, &written, in ? in : (const uint8_t *)"", length);
    resume_python(thread);
    if (!is_well(message, reason))
        return NULL;
    if (written == room)
        return Py_NewRef(result);
    /* The stable ABI cannot shorten bytes. */
    PyObject *shorter = PyBytes_FromStringAndSize((char *)out, (Py_ssize_t)written);
    wipe(out, room);
    return shorter;
}
