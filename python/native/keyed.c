#include "python/native/keyed.h"

#include "python/native/threads.h"

enum {
    TWEAK_BYTES = 16,
    /* EVP counts in an int. Longer data goes in pieces that are whole blocks of every cipher. */
    LONGEST_UPDATE = INT_MAX,
    PIECE_BYTES = 1 << 30,
};

static bool check_key(const struct cipher_facts *facts, size_t length)
{
    if (length >= facts->shortest_key && length <= facts->longest_key)
        return true;
    if (facts->shortest_key < facts->longest_key)
        return refuse("%s takes a key of %zu to %zu bytes, not %zu", facts->name,
                      facts->shortest_key, facts->longest_key, length);
    return refuse("%s takes a key of %zu bytes, not %zu", facts->name, facts->key_length, length);
}

static bool set_tweak(struct keyed *keyed, const Py_buffer *tweak)
{
    const char *name = keyed->facts.name;

    if (!has_trait(&keyed->facts, SEINE_TRAIT_TWEAK))
        return refuse("%s takes no tweak: that is for Threefish", name);
    if (tweak->len != TWEAK_BYTES)
        return refuse("%s takes a tweak of %d bytes, not %zd", name, TWEAK_BYTES, tweak->len);
    return keyed_set(keyed, octets_param(SEINE_PARAM_TWEAK, tweak));
}

bool keyed_open(struct keyed *keyed, const char *name, bool is_authenticated, const Py_buffer *key,
                const Py_buffer *tweak)
{
    EVP_CIPHER *cipher = fetch_cipher(name, is_authenticated, &keyed->facts);
    size_t length = (size_t)key->len;

    if (!cipher)
        return false;
    keyed->model = EVP_CIPHER_CTX_new();
    /* The model decrypts, since XTS has keys that it will not encrypt with. */
    const bool ok =
        check_key(&keyed->facts, length) &&
        succeeded(keyed->model && EVP_DecryptInit_ex2(keyed->model, cipher, NULL, NULL, NULL)) &&
        keyed_set(keyed, OSSL_PARAM_construct_size_t(OSSL_CIPHER_PARAM_KEYLEN, &length)) &&
        (!is_given(tweak) || set_tweak(keyed, tweak)) &&
        succeeded(EVP_DecryptInit_ex2(keyed->model, NULL, bytes_of(key), NULL, NULL));
    EVP_CIPHER_free(cipher);
    return ok;
}

static bool set_param(EVP_CIPHER_CTX *context, OSSL_PARAM param)
{
    return succeeded(EVP_CIPHER_CTX_set_params(context, (OSSL_PARAM[]){param, OSSL_PARAM_END}));
}

bool keyed_set(struct keyed *keyed, OSSL_PARAM param)
{
    return set_param(keyed->model, param);
}

void keyed_free(struct keyed *keyed)
{
    EVP_CIPHER_CTX_free(keyed->model);
    EVP_CIPHER_CTX_free(keyed->spare.context);
    free_object(keyed);
}

static PyObject *get_name(PyObject *self, void *Py_UNUSED(closure))
{
    return name_to_python(((struct keyed *)self)->facts.name);
}

static PyObject *get_block_size(PyObject *self, void *Py_UNUSED(closure))
{
    return PyLong_FromSize_t(((struct keyed *)self)->facts.block_size);
}

PyGetSetDef keyed_attributes[] = {
    {"name", get_name, .doc = "The cipher's name, as algorithms() spells it."},
    {"block_size", get_block_size, .doc = "The block's true length in bytes."},
    {0},
};

static bool check_iv_use(const struct cipher_facts *facts, const Py_buffer *iv)
{
    if (is_given(iv))
        return facts->iv_length > 0 || refuse("%s takes no IV", facts->name);
    return facts->iv_length == 0 || has_trait(facts, SEINE_TRAIT_DEFAULT_IV) ||
           refuse("%s needs %s, usually of %zu bytes", facts->name,
                  facts->longest_tag ? "a nonce" : "an IV", facts->iv_length);
}

static bool copy_model(const struct keyed *keyed, struct lease *lease, const Py_buffer *iv)
{
    const OSSL_PARAM iv_length = OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_IVLEN, &lease->iv_length);
    const OSSL_PARAM any_iv = OSSL_PARAM_uint(SEINE_PARAM_ANY_IV, &(unsigned){1});
    OSSL_PARAM limit[] = {OSSL_PARAM_uint64(SEINE_PARAM_MAX_TEXT_LENGTH, &lease->longest_text),
                          OSSL_PARAM_END};

    lease->context = EVP_CIPHER_CTX_new();
    if (!succeeded(lease->context && EVP_CIPHER_CTX_copy(lease->context, keyed->model)) ||
        (is_given(iv) &&
         !(set_param(lease->context, iv_length) && set_param(lease->context, any_iv))) ||
        !succeeded(EVP_CIPHER_CTX_get_params(lease->context, limit)))
        return false;
    if (has_trait(&keyed->facts, SEINE_TRAIT_ONE_UPDATE))
        lease->longest_text = Py_MIN(lease->longest_text, LONGEST_UPDATE);
    return true;
}

bool begin_message(struct keyed *keyed, struct lease *lease, const Py_buffer *iv, bool encrypting)
{
    const struct cipher_facts *facts = &keyed->facts;
    /* Without a new IV, a used context would keep a key wrap's last one, or SIV's ended message. */
    const bool is_reusable = is_given(iv) || (facts->iv_length == 0 && facts->longest_tag == 0);

    *lease = (struct lease){.iv_length = (size_t)iv->len, .is_reusable = is_reusable};
    if (!check_iv_use(facts, iv))
        return false;
    if (is_reusable && keyed->spare.context && keyed->spare.iv_length == lease->iv_length) {
        *lease = keyed->spare;
        keyed->spare.context = NULL;
    } else if (!copy_model(keyed, lease, iv)) {
        return false;
    }
    return succeeded(EVP_CipherInit_ex2(lease->context, NULL, NULL,
                                        is_given(iv) ? bytes_of(iv) : NULL, encrypting, NULL));
}

void end_message(struct keyed *keyed, struct lease *lease, bool went_well)
{
    if (went_well && lease->is_reusable) {
        EVP_CIPHER_CTX_free(keyed->spare.context);
        keyed->spare = *lease;
    } else {
        EVP_CIPHER_CTX_free(lease->context);
    }
    lease->context = NULL;
}

bool check_text_length(const struct keyed *keyed, const struct lease *lease, uint64_t length)
{
    const bool depends_on_iv =
        has_trait(&keyed->facts, SEINE_TRAIT_TEXT_DECLARED) && lease->longest_text < LONGEST_UPDATE;

    return length <= lease->longest_text ||
           refuse("%s takes at most %llu bytes in a message%s", keyed->facts.name,
                  (unsigned long long)lease->longest_text,
                  depends_on_iv ? ", or more under a shorter nonce" : "");
}

int update_cipher(EVP_CIPHER_CTX *context, uint8_t *out, size_t *written, const uint8_t *in,
                  size_t length)
{
    PyThreadState *thread = leave_python_if(length >= LARGE_INPUT);
    int ok, count = 0;

    *written = 0;
    do {
        const int now = length > LONGEST_UPDATE ? PIECE_BYTES : (int)length;
        ok = EVP_CipherUpdate(context, out ? out + *written : NULL, &count, in, now);
        *written += (size_t)count;
        in += now;
        length -= (size_t)now;
    } while (ok && length > 0);
    resume_python(thread);
    return ok;
}
