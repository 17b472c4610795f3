#include "python/native/message.h"

#include "impl/modes/padding.h"

static bool message_has(const struct message *message, unsigned trait)
{
    return has_trait(&message->keyed->facts, trait);
}

static PyObject *bytes_from(const uint8_t *data, size_t length)
{
    return PyBytes_FromStringAndSize((const char *)data, (Py_ssize_t)length);
}

static bool crypt_into(const struct message *message, uint8_t *out, const uint8_t *in,
                       size_t length)
{
    size_t written;
    return length == 0 ||
           succeeded(update_cipher(message->lease.context, out, &written, in, length));
}

/* For the modes that take one update. Their output may differ in length from their input. */
static PyObject *crypt_at_once(const struct message *message, const uint8_t *in, size_t length)
{
    EVP_CIPHER_CTX *context = message->lease.context;
    size_t room = length, written;
    uint8_t *out;

    /* EVP would pass it, with no output. */
    if (length == 0) {
        refuse("%s cannot take an empty message", message->keyed->facts.name);
        return NULL;
    }
    if (EVP_CIPHER_CTX_get_block_size(context) > 1 &&
        !succeeded(update_cipher(context, NULL, &room, in, length)))
        return NULL;
    PyObject *result = new_bytes(room, &out);
    if (!result)
        return NULL;
    const bool ok = succeeded(update_cipher(context, out, &written, in, length));
    if (ok && written == room)
        return result;
    PyObject *shorter = ok ? bytes_from(out, written) : NULL;
    wipe(out, room);
    Py_DECREF(result);
    return shorter;
}

static bool hold(struct message *message, const Py_buffer *data)
{
    const size_t length = (size_t)data->len, total = (size_t)message->length;

    if (total > message->held_room) {
        const size_t room = Py_MAX(total, 2 * message->held_room);
        uint8_t *grown = OPENSSL_clear_realloc(message->held, total - length, room);
        if (!grown)
            return raise_no_memory();
        message->held = grown;
        message->held_room = room;
    }
    if (length > 0)
        memcpy(message->held + total - length, data->buf, length);
    return true;
}

/* How many of the bytes not yet processed must wait for the next call. */
static size_t bytes_to_keep(const struct message *message, size_t available)
{
    const size_t block = message->keyed->facts.block_size;

    if (!message_has(message, SEINE_TRAIT_WHOLE_BLOCKS) || available == 0)
        return 0;
    if (!message->encrypting && message->padding != PADDING_NONE)
        return (available - 1) % block + 1;
    return available % block;
}

static bool crypt_gathered(struct message *message, uint8_t *out, size_t ready, const uint8_t *in,
                           size_t length)
{
    const size_t block = message->keyed->facts.block_size;

    if (message->pending_length > 0 && ready > 0) {
        const size_t missing = block - message->pending_length;
        memcpy(message->pending + message->pending_length, in, missing);
        message->pending_length = 0;
        if (!crypt_into(message, out, message->pending, block))
            return false;
        out += block;
        ready -= block;
        in += missing;
        length -= missing;
    }
    memcpy(message->pending + message->pending_length, in + ready, length - ready);
    message->pending_length += length - ready;
    return crypt_into(message, out, in, ready);
}

PyObject *message_update(struct message *message, const Py_buffer *data)
{
    const size_t length = (size_t)data->len, available = message->pending_length + length;
    uint8_t *out;

    if (!check_text_length(message->keyed, &message->lease, message->length + length))
        return NULL;
    message->length += length;
    if (message_has(message, SEINE_TRAIT_ONE_UPDATE))
        return hold(message, data) ? new_bytes(0, &out) : NULL;

    const size_t ready = available - bytes_to_keep(message, available);
    PyObject *result = new_bytes(ready, &out);
    if (result && !crypt_gathered(message, out, ready, bytes_of(data), length))
        Py_CLEAR(result);
    return result;
}

static void add_padding(struct message *message)
{
    const size_t block = message->keyed->facts.block_size, used = message->pending_length;

    if (message->padding == PADDING_PKCS7)
        padding_add(message->pending, used, block);
    else if (message->padding == PADDING_ZERO && used > 0)
        memset(message->pending + used, 0, block - used);
    else
        return;
    message->pending_length = block;
}

static bool strip_padding(struct message *message)
{
    size_t *length = &message->pending_length;

    while (message->padding == PADDING_ZERO && *length > 0 && message->pending[*length - 1] == 0)
        --*length;
    if (message->padding != PADDING_PKCS7)
        return true;
    const size_t padding = *length > 0 ? padding_length(message->pending, *length) : 0;
    *length -= padding;
    return padding > 0 || refuse("wrong padding: the key or IV is wrong, the data is damaged, or "
                                 "it needs padding='zero' or padding='none'");
}

/* Leaves the end of the output in `pending`. */
static bool crypt_last_block(struct message *message)
{
    const struct cipher_facts *facts = &message->keyed->facts;

    if (message->encrypting)
        add_padding(message);
    if (message->pending_length > 0 && message->pending_length < facts->block_size)
        return refuse("%s needs whole blocks of %zu bytes here, not %llu bytes", facts->name,
                      facts->block_size, (unsigned long long)message->length);
    return crypt_into(message, message->pending, message->pending, message->pending_length) &&
           (message->encrypting || strip_padding(message));
}

PyObject *message_finish(struct message *message)
{
    if (message_has(message, SEINE_TRAIT_ONE_UPDATE))
        return crypt_at_once(message, message->held, (size_t)message->length);
    return crypt_last_block(message) ? bytes_from(message->pending, message->pending_length) : NULL;
}

PyObject *message_whole(struct message *message, const Py_buffer *data)
{
    if (message_has(message, SEINE_TRAIT_ONE_UPDATE))
        return check_text_length(message->keyed, &message->lease, (uint64_t)data->len)
                   ? crypt_at_once(message, bytes_of(data), (size_t)data->len)
                   : NULL;

    PyObject *result = message_update(message, data);
    if (result && !crypt_last_block(message))
        Py_CLEAR(result);
    /* No one else has the bytes yet, so Python lengthens them where they lie. */
    if (result && message->pending_length > 0)
        PyBytes_ConcatAndDel(&result, bytes_from(message->pending, message->pending_length));
    return result;
}

void message_clear(struct message *message, bool went_well)
{
    end_message(message->keyed, &message->lease, went_well);
    wipe(message->pending, sizeof message->pending);
    OPENSSL_clear_free(message->held, min_size(message->held_room, (size_t)message->length));
    message->held = NULL;
}
