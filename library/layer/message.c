#include "library/layer/message.h"

#include <limits.h>
#include <openssl/core_names.h>

enum {
    /* EVP counts in an int. Longer data goes in slices, which are whole blocks of every cipher. */
    SLICE_BYTES = 1 << 30,
    /* A key wrap adds 8 bytes, and pads to a multiple of 8. */
    WRAP_GROWTH = 15,
};

enum reason message_start(struct message *message, struct keyed *keyed, struct span iv,
                          bool encrypting)
{
    *message = (struct message){keyed, .encrypting = encrypting};
    const enum reason reason = take_lease(keyed, &message->lease, iv, encrypting);

    if (reason || !encrypting)
        return reason;
    return keyed->encrypted >= keyed->facts.max_encrypted ? KEY_WORN_OUT : ALL_WELL;
}

void message_end(struct message *message)
{
    return_lease(message->keyed, &message->lease, message->is_complete);
}

static size_t added_padding(const struct message *message, uint64_t length)
{
    const struct keyed *keyed = message->keyed;
    return message->encrypting ? padding_needed(keyed->padding, length, keyed->facts.block_size)
                               : 0;
}

static enum reason charge_text(struct message *message, uint64_t text)
{
    if (!message->encrypting || text <= message->charged)
        return ALL_WELL;
    const uint64_t more = text - message->charged;
    message->charged = text;
    return charge_key(message->keyed, &message->lease, more);
}

enum reason message_check(struct message *message, uint64_t size, bool is_whole)
{
    const struct keyed *keyed = message->keyed;
    const size_t tag = message_input_tag(message);

    message->checked = size;
    if (size < tag)
        return is_whole ? SHORTER_THAN_TAG : ALL_WELL;
    const uint64_t text = size - tag + (is_whole ? added_padding(message, size) : 0);
    if (message->encrypting && text > keyed->facts.max_encrypted)
        return KEY_WORN_OUT;
    if (text > message->lease.longest_text)
        return TEXT_TOO_LONG;
    if (!is_whole)
        return charge_text(message, text);
    if (message_has(message, SEINE_TRAIT_WHOLE_BLOCKS) && (text & (keyed->facts.block_size - 1)))
        return PARTIAL_BLOCK;
    /* EVP would pass an empty message with no output, or blame the order of calls. */
    if (text == 0 && message_has(message, SEINE_TRAIT_ONE_UPDATE) && keyed->tag_length == 0)
        return EMPTY_TEXT;
    return charge_text(message, text);
}

/* Takes any length, and a NULL `out` for associated data. It adds its output to `*written`. */
static inline bool update(const struct message *message, uint8_t *out, size_t *written,
                          const uint8_t *in, size_t length)
{
    do {
        const int now = length > INT_MAX ? SLICE_BYTES : (int)length;
        int count = 0;

        if (!EVP_CipherUpdate(message->lease.context, out ? out + *written : NULL, &count, in, now))
            return false;
        *written += (size_t)count;
        in += now;
        length -= (size_t)now;
    } while (length > 0);
    return true;
}

enum reason message_authenticate(struct message *message, struct span string, size_t size)
{
    size_t ignored = 0;
    int count;

    if (string.length > INT_MAX &&
        message_has(message, SEINE_TRAIT_AAD_LIST | SEINE_TRAIT_TEXT_DECLARED))
        return STRING_TOO_LONG;
    if (message->encrypting && charge_key(message->keyed, &message->lease, string.length))
        return KEY_WORN_OUT;
    if (message_has(message, SEINE_TRAIT_TEXT_DECLARED) &&
        !EVP_CipherUpdate(message->lease.context, NULL, &count, NULL,
                          (int)(size - message_input_tag(message))))
        return PROVIDER_FAILED;
    return reason_of(update(message, NULL, &ignored, string.data, string.length));
}

enum reason message_update(struct message *message, uint8_t *out, const uint8_t *in, size_t length)
{
    size_t written = 0;

    message->length += length;
    return reason_of(length == 0 || update(message, out, &written, in, length));
}

size_t message_room(const struct message *message, size_t length)
{
    const struct keyed *keyed = message->keyed;

    if (!message->encrypting)
        return length - min_size(length, keyed->tag_length);
    return length + keyed->tag_length + added_padding(message, length) +
           (keyed->facts.wraps ? WRAP_GROWTH : 0);
}

static enum reason finish_with_tag(const struct message *message, uint8_t *out, size_t *written,
                                   const uint8_t *in, size_t length)
{
    EVP_CIPHER_CTX *context = message->lease.context;
    const bool encrypting = message->encrypting;
    const size_t tag_length = message->keyed->tag_length;
    const size_t text_length = length - message_input_tag(message);
    const size_t text_at = message_has(message, SEINE_TRAIT_TAG_LEADS) ? tag_length : 0;
    uint8_t *sealed = encrypting ? out : (uint8_t *)in;
    OSSL_PARAM tag[] = {OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_AEAD_TAG,
                                                sealed + (text_at ? 0 : text_length), tag_length),
                        OSSL_PARAM_END};
    const uint8_t *from = encrypting ? in : in + text_at;
    uint8_t *to = encrypting ? out + text_at : out;
    int rest = 0;

    if (!encrypting && !EVP_CIPHER_CTX_set_params(context, tag))
        return PROVIDER_FAILED;
    /* In place, a leading tag shifts the text, and the provider takes no partial overlap. */
    if (in == out && from != to)
        from = memmove(to, from, text_length);
    if (!update(message, to, written, from, text_length) ||
        !EVP_CipherFinal_ex(context, to + *written, &rest))
        return encrypting ? PROVIDER_FAILED : WRONG_TAG;
    *written += (size_t)rest + (encrypting ? tag_length : 0);
    return reason_of(!encrypting || EVP_CIPHER_CTX_get_params(context, tag));
}

static enum reason strip_padding(const struct keyed *keyed, const uint8_t *text, size_t *length)
{
    const size_t block = keyed->facts.block_size;
    const size_t found = *length ? padding_found(keyed->padding, text + *length - block, block) : 0;

    *length -= found;
    return found == 0 && keyed->padding == PADDING_PKCS7 ? WRONG_PADDING : ALL_WELL;
}

static enum reason finish_without_tag(const struct message *message, uint8_t *out, size_t *written,
                                      const uint8_t *in, size_t length)
{
    const struct keyed *keyed = message->keyed;
    const size_t block = keyed->facts.block_size, padding = added_padding(message, length);
    const size_t tail = padding > 0 ? block - padding : 0, body = length - tail;

    if (body > 0 && !update(message, out, written, in, body))
        return PROVIDER_FAILED;
    if (padding > 0) {
        pad_block(keyed->padding, memmove(out + body, in + body, tail), tail, block);
        return reason_of(update(message, out, written, out + body, block));
    }
    return message_strips_padding(message) ? strip_padding(keyed, out, written) : ALL_WELL;
}

enum reason message_finish(struct message *message, uint8_t *out, size_t *written,
                           const uint8_t *in, size_t length)
{
    enum reason reason = message_check(message, message->length + length, true);

    *written = 0;
    if (reason)
        return reason;
    reason = message->keyed->tag_length > 0 ? finish_with_tag(message, out, written, in, length)
                                            : finish_without_tag(message, out, written, in, length);
    if (reason)
        wipe(out, message_room(message, length));
    message->is_complete = !reason;
    return reason;
}
