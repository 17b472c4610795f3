#include "library/layer/keyed.h"

#include <limits.h>
#include <openssl/core_names.h>
#include <stdatomic.h>

const char *const padding_names[] = {"pkcs7", "zero", "none", NULL};

static enum reason check_keying(const struct cipher_facts *cipher, const struct keying *keying)
{
    const size_t tag = keying->tag_length;

    if (keying->tweak.data && !has_trait(cipher, SEINE_TRAIT_TWEAK))
        return UNUSED_TWEAK;
    if (keying->padding && !has_trait(cipher, SEINE_TRAIT_PADS))
        return UNUSED_PADDING;
    if (keying->cts_mode && !cipher->steals_ciphertext)
        return UNUSED_CTS_MODE;
    /* Under the wrong variant only the last two blocks are wrong, so a guess would look right. */
    if (!keying->cts_mode && cipher->steals_ciphertext)
        return MISSING_CTS_MODE;
    if (keying->key.length < cipher->min_key_length || keying->key.length > cipher->max_key_length)
        return WRONG_KEY_LENGTH;
    if (keying->tweak.data && keying->tweak.length != THREEFISH_TWEAK)
        return WRONG_TWEAK_LENGTH;
    /* A declared length is for the provider to judge, which knows the gaps in the range. */
    if (tag > 0 && !has_trait(cipher, SEINE_TRAIT_TAG_DECLARED) &&
        (tag < cipher->min_tag_length || tag > cipher->max_tag_length))
        return WRONG_TAG_LENGTH;
    return ALL_WELL;
}

static bool choose_padding(struct keyed *keyed, const char *name)
{
    keyed->padding = has_trait(&keyed->facts, SEINE_TRAIT_PADS) ? PADDING_PKCS7 : PADDING_NONE;
    for (size_t i = 0; name && padding_names[i]; i++) {
        if (strcmp(name, padding_names[i]) == 0) {
            keyed->padding = (enum padding)i;
            return true;
        }
    }
    return !name;
}

static enum reason make_model(struct keyed *keyed, const struct keying *keying)
{
    size_t key_length = keying->key.length;
    unsigned provider_pads = false;
    OSSL_PARAM params[6], *param = params;

    *param++ = OSSL_PARAM_construct_size_t(OSSL_CIPHER_PARAM_KEYLEN, &key_length);
    if (keying->tweak.data)
        *param++ = OSSL_PARAM_construct_octet_string(SEINE_PARAM_TWEAK, (void *)keying->tweak.data,
                                                     keying->tweak.length);
    if (keying->cts_mode)
        *param++ = OSSL_PARAM_construct_utf8_string(OSSL_CIPHER_PARAM_CTS_MODE,
                                                    (char *)keying->cts_mode, 0);
    if (has_trait(&keyed->facts, SEINE_TRAIT_TAG_DECLARED))
        *param++ =
            OSSL_PARAM_construct_octet_string(OSSL_CIPHER_PARAM_AEAD_TAG, NULL, keyed->tag_length);
    if (has_trait(&keyed->facts, SEINE_TRAIT_PADS))
        *param++ = OSSL_PARAM_construct_uint(OSSL_CIPHER_PARAM_PADDING, &provider_pads);
    *param = OSSL_PARAM_construct_end();

    keyed->model = EVP_CIPHER_CTX_new();
    return reason_of(keyed->model &&
                     EVP_CipherInit_ex2(keyed->model, keyed->facts.method, NULL, NULL,
                                        keying->must_encrypt, NULL) &&
                     EVP_CIPHER_CTX_set_params(keyed->model, params) &&
                     EVP_CipherInit_ex2(keyed->model, NULL, keying->key.data, NULL, -1, NULL));
}

enum reason keyed_open(struct keyed *keyed, const struct keying *keying)
{
    const enum reason reason = check_keying(&keyed->facts, keying);

    if (reason)
        return reason;
    keyed->tag_length = keying->tag_length ? keying->tag_length : keyed->facts.tag_length;
    return choose_padding(keyed, keying->padding) ? make_model(keyed, keying) : UNKNOWN_PADDING;
}

void keyed_clear(struct keyed *keyed)
{
    EVP_CIPHER_CTX_free(keyed->spare.context);
    EVP_CIPHER_CTX_free(keyed->model);
    EVP_CIPHER_free(keyed->facts.method);
}

/* A decrypting context gives the mode's limit, and an encrypting one what its key has left. */
static uint64_t longest_text(EVP_CIPHER_CTX *context)
{
    uint64_t longest = 0;
    OSSL_PARAM params[] = {OSSL_PARAM_uint64(SEINE_PARAM_MAX_TEXT_LENGTH, &longest),
                           OSSL_PARAM_END};

    return EVP_CIPHER_CTX_get_params(context, params) > 0 ? longest : 0;
}

static bool copy_model(const struct keyed *keyed, struct lease *lease, bool has_iv)
{
    unsigned yes = true;
    OSSL_PARAM params[] = {OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_IVLEN, &lease->iv_length),
                           OSSL_PARAM_END, OSSL_PARAM_END};

    /* A user who chose a key wrap's IV knows it, unlike the programs that invent and lose one. */
    if (keyed->facts.wraps)
        params[1] = OSSL_PARAM_construct_uint(SEINE_PARAM_ANY_IV, &yes);
    lease->context = EVP_CIPHER_CTX_new();
    if (!lease->context || !EVP_CIPHER_CTX_copy(lease->context, keyed->model) ||
        (has_iv && !EVP_CIPHER_CTX_set_params(lease->context, params)))
        return false;
    lease->longest_text = longest_text(lease->context);
    if (has_trait(&keyed->facts, SEINE_TRAIT_ONE_UPDATE) && lease->longest_text > INT_MAX)
        lease->longest_text = INT_MAX;
    return true;
}

enum reason take_lease(struct keyed *keyed, struct lease *lease, struct span iv, bool encrypting)
{
    const struct cipher_facts *cipher = &keyed->facts;
    /* Without a new IV, a used context would keep a key wrap's last one, or SIV's ended message. */
    const bool is_reusable = iv.data || (cipher->iv_length == 0 && keyed->tag_length == 0);

    *lease = (struct lease){.iv_length = iv.length, .is_reusable = is_reusable};
    if (iv.data && cipher->iv_length == 0)
        return UNUSED_IV;
    if (!iv.data && cipher->iv_length > 0 && !has_trait(cipher, SEINE_TRAIT_DEFAULT_IV))
        return MISSING_IV;
    if (is_reusable && keyed->spare.context && keyed->spare.iv_length == iv.length) {
        *lease = keyed->spare;
        keyed->spare.context = NULL;
    } else if (!copy_model(keyed, lease, iv.data != NULL)) {
        return PROVIDER_FAILED;
    }
    return reason_of(EVP_CipherInit_ex2(lease->context, NULL, NULL, iv.data, encrypting, NULL));
}

enum reason charge_key(struct keyed *keyed, struct lease *lease, uint64_t length)
{
    const uint64_t limit = keyed->facts.max_encrypted;

    if (limit == UINT64_MAX)
        return ALL_WELL;
    size_t sum = keyed->encrypted;
    do {
        if (sum > limit || length > limit - sum)
            return KEY_WORN_OUT;
    } while (!atomic_compare_exchange_weak(&keyed->encrypted, &sum, sum + (size_t)length));
    lease->encrypted += length;
    return ALL_WELL;
}

/* The provider counts more than the bytes: a partial block as a whole one, and EAX's own blocks. */
static void charge_overhead(struct keyed *keyed, struct lease *lease)
{
    const uint64_t limit = keyed->facts.max_encrypted;

    if (limit == UINT64_MAX || !EVP_CIPHER_CTX_is_encrypting(lease->context))
        return;
    const uint64_t left = longest_text(lease->context);
    if (left < limit - lease->encrypted) {
        keyed->encrypted += (size_t)(limit - lease->encrypted - left);
        lease->encrypted = limit - left;
    }
}

void return_lease(struct keyed *keyed, struct lease *lease, bool is_complete)
{
    if (!lease->context)
        return;
    charge_overhead(keyed, lease);
    if (is_complete && lease->is_reusable) {
        EVP_CIPHER_CTX_free(keyed->spare.context);
        keyed->spare = *lease;
    } else {
        EVP_CIPHER_CTX_free(lease->context);
    }
    lease->context = NULL;
}
