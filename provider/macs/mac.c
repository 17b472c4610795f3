#include "provider/macs/mac.h"

#include "provider/secret_key.h"

static size_t context_size(const struct mac_algorithm *algorithm)
{
    return sizeof(struct mac) + algorithm->construction->state_size;
}

void *mac_new(const struct provider *provider, const struct mac_algorithm *algorithm)
{
    struct mac *mac = context_new(provider, context_size(algorithm));
    if (!mac)
        return NULL;
    mac->provider = provider;
    mac->algorithm = algorithm;
    mac->tag_size = mac_block_size(mac);
    if (algorithm->construction->set_up)
        algorithm->construction->set_up(mac);
    return mac;
}

void mac_free(void *context)
{
    struct mac *mac = context;
    if (!mac)
        return;
    if (mac->algorithm->construction->clear)
        mac->algorithm->construction->clear(mac);
    context_free(mac->provider, mac, context_size(mac->algorithm));
}

void *mac_dup(void *context)
{
    const struct mac *mac = context;
    const struct mac_construction *construction = mac->algorithm->construction;
    struct mac *copy = context_copy(mac->provider, mac, context_size(mac->algorithm));
    if (copy && construction->unshare && !construction->unshare(copy)) {
        mac_free(copy);
        return NULL;
    }
    return copy;
}

static void await_message(struct mac *mac)
{
    if (mac->algorithm->construction->rewind)
        mac->algorithm->construction->rewind(mac);
    mac->phase = MAC_WAITING;
}

static int take_key(struct mac *mac, const uint8_t *key, size_t length)
{
    const struct mac_algorithm *algorithm = mac->algorithm;
    mac->has_key = algorithm->key_length == 0 || length == algorithm->key_length;
    if (!mac->has_key)
        return FAIL(mac->provider, WRONG_KEY_LENGTH, "%s takes a key of %zu bytes, not %zu",
                    algorithm->name, algorithm->key_length, length);
    algorithm->construction->set_key(mac, key, length);
    return 1;
}

static int check_key(const struct mac *mac)
{
    if (mac->has_key)
        return 1;
    if (mac->algorithm->key_length == 0)
        return FAIL(mac->provider, NO_KEY, "set key; for unkeyed Skein, set an empty one");
    return FAIL(mac->provider, NO_KEY, "set a key of %zu bytes", mac->algorithm->key_length);
}

int mac_check_early(const struct mac *mac, const OSSL_PARAM *param)
{
    if (mac->phase == MAC_ABSORBING)
        return FAIL(mac->provider, LATE_PARAMETER, "set %s before the data", param->key);
    return 1;
}

int mac_set_key(void *context, const OSSL_PARAM *param)
{
    struct mac *mac = mac_of_state(context);
    struct octets key;

    if (!mac_check_early(mac, param))
        return 0;
    mac->has_key = false;
    if (!read_octets(mac->provider, param, &key) || !take_key(mac, key.data, key.length))
        return 0;
    /* As with HMAC and CMAC, a new key after final starts the next message. */
    if (mac->phase == MAC_FINISHED)
        await_message(mac);
    return 1;
}

int mac_init(void *context, const uint8_t *key, size_t length, const OSSL_PARAM params[])
{
    HOLD_DIT();
    struct mac *mac = context;

    await_message(mac);
    const int took_params = mac_set_params(mac, params);
    /* Even after a bad parameter, or the next init would go on under the old key. */
    if ((!key || take_key(mac, key, length)) && took_params && check_key(mac))
        return 1;
    mac->phase = MAC_FINISHED;
    return 0;
}

int mac_init_skey(void *context, void *key, const OSSL_PARAM params[])
{
    return mac_init(context, secret_key_data(key), secret_key_length(key), params);
}

static int check_open(const struct mac *mac)
{
    if (!check_key(mac))
        return 0;
    if (mac->phase == MAC_FINISHED)
        return FAIL(mac->provider, WRONG_ORDER,
                    "the message has ended; initialize the context again");
    return 1;
}

int mac_update(void *context, const uint8_t *in, size_t length)
{
    HOLD_DIT();
    struct mac *mac = context;
    if (length == 0)
        return check_key(mac);
    if (!check_open(mac))
        return 0;
    const int ok = mac->algorithm->construction->update(mac, in, length);
    mac->phase = ok ? MAC_ABSORBING : MAC_FINISHED;
    return ok;
}

int mac_final(void *context, uint8_t *out, size_t *written, size_t room)
{
    HOLD_DIT();
    struct mac *mac = context;
    *written = 0;
    if (room < mac->tag_size)
        return FAIL(mac->provider, OUTPUT_TOO_SMALL, "the tag needs %zu bytes, not %zu",
                    mac->tag_size, room);
    if (!check_open(mac) || !mac->algorithm->construction->finish(mac, out))
        return 0;
    mac->phase = MAC_FINISHED;
    *written = mac->tag_size;
    return 1;
}

static int check_other_param(void *context, const OSSL_PARAM *param)
{
    const struct mac *mac = mac_of_state(context);
    return check_is_no_input(mac->provider, param, mac->algorithm->name);
}

int mac_set_params(void *context, const OSSL_PARAM params[])
{
    HOLD_DIT();
    struct mac *mac = context;
    return set_params(mac->state, params, &mac->algorithm->construction->settable,
                      check_other_param);
}

const OSSL_PARAM *mac_settable(const struct mac_algorithm *algorithm)
{
    return algorithm->construction->settable.list;
}

#define GETTABLE(ROW)                                                                              \
    ROW(OSSL_PARAM_size_t(OSSL_MAC_PARAM_SIZE, NULL), mac->tag_size)                               \
    ROW(OSSL_PARAM_size_t(OSSL_MAC_PARAM_BLOCK_SIZE, NULL), mac_block_size(mac))

static const OSSL_PARAM gettable[] = PARAM_LIST(GETTABLE);

int mac_get_params(void *context, OSSL_PARAM params[])
{
    const struct mac *mac = context;
    return answer_numbers(mac->provider, params, gettable,
                          (const uint64_t[])PARAM_VALUES(GETTABLE));
}

const OSSL_PARAM *mac_gettable(UNUSED void *context, UNUSED void *provider)
{
    return gettable;
}
