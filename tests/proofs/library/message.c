/* The end of a message: where its tag or padding goes, in an output of message_room bytes. */
#include "tests/proofs/model/message.h"

#include "library/layer/message.c"

NO_STATE;
FAULT("message_check", "if (size < tag)", "if (size + 1 < tag)");

/* OCB keeps this much of the text for its final. */
static size_t withheld;

/* This does what the provider does, in the slices that slices.c proves. */
bool instead_of_update(const struct message *message, uint8_t *out, size_t *written,
                       const uint8_t *in, size_t length)
{
    size_t given = length;

    if (keyed.tag_length > 0) {
        withheld = any_up_to(15);
        ASSUME(withheld <= length);
        given -= withheld;
    } else if (keyed.facts.wraps) {
        given = nondet_size();
        ASSUME(given <= length + (message->encrypting ? 15 : 0));
    }
    touches(in, length);
    touches(out + *written, given);
    *written += given;
    return nondet_bool();
}

int EVP_CipherFinal_ex(EVP_CIPHER_CTX *context, uint8_t *out, int *count)
{
    touches(out, withheld);
    *count = (int)withheld;
    return nondet_bool();
}

int EVP_CIPHER_CTX_set_params(EVP_CIPHER_CTX *context, const OSSL_PARAM params[])
{
    touches(params->data, params->data_size);
    return nondet_bool();
}

int EVP_CIPHER_CTX_get_params(EVP_CIPHER_CTX *context, OSSL_PARAM params[])
{
    return EVP_CIPHER_CTX_set_params(context, params);
}

/* impl/padding.c proves this. */
size_t instead_of_padding_found(enum padding padding, const uint8_t *block, size_t size)
{
    touches(block, size);
    return any_up_to(size);
}

int main(void)
{
    const size_t length = any_length();
    size_t written;

    use_any_message();
    /* Any earlier updates held whole blocks, and no part of a tag. */
    ASSUME(keyed.padding == PADDING_NONE || (message.length & (BLOCK - 1)) == 0);
    ASSUME(message.length == 0 || length >= message_input_tag(&message));
    const size_t room = message_room(&message, length);
    uint8_t *in = any_bytes(length), *out = any_bytes(room);
    if (nondet_bool())
        in = out = any_bytes(room > length ? room : length);
    if (message_finish(&message, out, &written, in, length) == ALL_WELL) {
        REQUIRE(written <= room);
        POSSIBLE(written > length && length > UINT32_MAX);
    }
}
