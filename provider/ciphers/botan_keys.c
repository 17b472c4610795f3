/*
 * Readers for the PKCS#8 keys that Botan encrypts with Twofish/GCM, Twofish/SIV and
 * Threefish-512/CBC. OpenSSL fetches each by its OID, and passes the whole text in one update.
 *
 * Botan's only parameter is the IV, as an OCTET STRING, and its tag or padding is part of the text.
 * So these advertise no IV, and list the parameters' DER as gettable, which makes OpenSSL pass it.
 */
#include "impl/modes/cbc.h"
#include "impl/modes/gcm.h"
#include "impl/modes/padding.h"
#include "impl/modes/siv.h"
#include "provider/ciphers/asn1.h"
#include "provider/ciphers/buffers.h"

enum {
    TAG = 16
};

struct reader_state {
    uint8_t iv[LONGEST_DER_IV];
    size_t iv_length; /* 0 until it is set */
    bool is_done, succeeded;
    uint8_t claimed[TAG], computed[TAG];
    union {
        struct gcm gcm;
        struct siv siv;
    };
};

struct format {
    size_t least_iv, most_iv;
    size_t least_text, text_unit;
    /* In place. Returns whether the text is sound, and if so sets the plaintext's length. */
    bool (*open)(struct cipher *cipher, uint8_t *text, size_t *length);
};

/* Out of line, or parts of the right tag stay in registers that raising the error would spill. */
NEVER_INLINE bool tags_match(const struct reader_state *state)
{
    return secrets_equal(state->claimed, state->computed, TAG);
}

static bool open_gcm(struct cipher *cipher, uint8_t *text, size_t *length)
{
    struct reader_state *state = cipher->state;
    struct block_key *key = &cipher->keys[0];

    *length -= TAG;
    memcpy(state->claimed, text + *length, TAG);
    gcm_set_key(&state->gcm, key, cipher->provider->plans.ghash);
    gcm_start(&state->gcm, state->iv, state->iv_length);
    gcm_crypt(&state->gcm, key, false, text, text, *length);
    gcm_finish(&state->gcm, key, state->computed);
    return tags_match(state);
}

/* The tag comes first, and the IV is the only associated string. */
static bool open_siv(struct cipher *cipher, uint8_t *text, size_t *length)
{
    struct reader_state *state = cipher->state;
    struct block_key *mac_key = &cipher->keys[0], *ctr_key = &cipher->keys[1];

    *length -= TAG;
    memcpy(state->claimed, text, TAG);
    memmove(text, text + TAG, *length);
    siv_start(&state->siv, mac_key);
    siv_authenticate(&state->siv, mac_key, state->iv, state->iv_length);
    siv_decrypt(&state->siv, mac_key, ctr_key, text, text, *length, state->claimed,
                state->computed);
    return tags_match(state);
}

static bool open_cbc(struct cipher *cipher, uint8_t *text, size_t *length)
{
    const struct reader_state *state = cipher->state;
    struct block_key *key = &cipher->keys[0];
    const size_t size = block_size(key);
    uint8_t iv[MAX_BLOCK_BYTES];

    memcpy(iv, state->iv, size);
    cbc_decrypt(key, iv, text, text, whole_blocks(key, *length));
    const size_t padding = padding_length(text + *length - size, size);
    *length -= padding;
    return padding > 0;
}

static int check_lengths(const struct format *format, const struct cipher *cipher, size_t length)
{
    const struct reader_state *state = cipher->state;

    if (state->iv_length == 0)
        return FAIL(cipher->provider, NO_IV, "%s only reads the PKCS#8 keys that Botan writes",
                    cipher->algorithm->name);
    if (length < format->least_text || length % format->text_unit != 0)
        return FAIL(cipher->provider, WRONG_INPUT_LENGTH, "the encrypted key is truncated");
    if ((uint64_t)length > GCM_MAX_TEXT)
        return FAIL(cipher->provider, TOO_MUCH_DATA, "the encrypted key is too long");
    return cipher_check_iv_range(cipher, state->iv_length, format->least_iv, format->most_iv);
}

static int update(const struct format *format, struct cipher *cipher, const struct buffers *buffers)
{
    struct reader_state *state = cipher->state;
    size_t length = buffers->length;

    if (state->is_done)
        return FAIL(cipher->provider, WRONG_ORDER, "pass the whole encrypted key in one update");
    if (!check_lengths(format, cipher, length) || !check_buffers(cipher, buffers))
        return 0;
    memmove(buffers->out, buffers->in, length);
    state->is_done = true;
    state->succeeded = format->open(cipher, buffers->out, &length);
    if (!state->succeeded) {
        wipe(buffers->out, buffers->length);
        raise_openssl_error(cipher->provider, PROV_R_BAD_DECRYPT);
        return FAIL(cipher->provider, AUTHENTICATION_FAILED,
                    "the password is wrong, or the key is damaged");
    }
    *buffers->written = length;
    return 1;
}

static int update_gcm(struct cipher *cipher, const struct buffers *buffers)
{
    static const struct format gcm = {1, LONGEST_DER_IV, TAG, 1, open_gcm};
    return update(&gcm, cipher, buffers);
}

static int update_siv(struct cipher *cipher, const struct buffers *buffers)
{
    static const struct format siv = {1, LONGEST_DER_IV, TAG, 1, open_siv};
    return update(&siv, cipher, buffers);
}

static int update_cbc(struct cipher *cipher, const struct buffers *buffers)
{
    const size_t size = primitive_block_size(cipher->algorithm);
    return update(&(struct format){size, size, size, size, open_cbc}, cipher, buffers);
}

static int finish(struct cipher *cipher, UNUSED const struct buffers *buffers)
{
    const struct reader_state *state = cipher->state;

    if (!state->succeeded)
        return FAIL(cipher->provider, AUTHENTICATION_FAILED, "no key has been decrypted");
    return 1;
}

static int fail_to_write(const struct cipher *cipher)
{
    return FAIL(cipher->provider, READ_ONLY,
                "%s only reads Botan's keys; encrypt with TWOFISH-256-CBC or AES",
                cipher->algorithm->name);
}

static int before_init(struct cipher *cipher, UNUSED struct changes changes)
{
    struct reader_state *state = cipher->state;

    state->is_done = state->succeeded = false;
    return !cipher->encrypting || fail_to_write(cipher);
}

static int get_der(struct cipher *cipher, UNUSED OSSL_PARAM *param)
{
    return fail_to_write(cipher);
}

static int set_der(struct cipher *cipher, const OSSL_PARAM *param)
{
    struct reader_state *state = cipher->state;
    struct octets der, iv;

    if (!read_octets(cipher->provider, param, &der) || !read_der_iv(cipher, der, &iv))
        return 0;
    if (iv.data + iv.length != der.data + der.length)
        return FAIL(cipher->provider, BAD_PARAMETER, "nothing may follow the IV's OCTET STRING");
    state->iv_length = iv.length;
    memcpy(state->iv, iv.data, iv.length);
    return 1;
}

static const struct cipher_param params[] = {
    {ASN1_OLDER_PARAM, get_der, set_der},
    {ASN1_NEWER_PARAM, get_der, set_der},
    {.listing = OSSL_PARAM_END},
};

#define READER                                                                                     \
    .traits = SEINE_TRAIT_KEY_READER, .state_size = sizeof(struct reader_state),                   \
    .before_init = before_init, .finish = finish, .params = params

const struct mode botan_gcm_mode = {READER, .keys = 1, .update = update_gcm};
const struct mode botan_siv_mode = {READER, .keys = 2, .set_key = cipher_set_key_halves,
                                    .update = update_siv};
const struct mode botan_cbc_mode = {READER, .keys = 1, .update = update_cbc};
