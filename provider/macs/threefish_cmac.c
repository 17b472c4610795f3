/* CMAC over Threefish, whose blocks are too large for the default provider's CMAC. */
#include "impl/modes/cmac.h"
#include "provider/macs/macs.h"
#include "provider/params.h"

enum phase {
    WAITING, /* for data; the key and tweak may still change */
    ABSORBING,
    FINISHED,
};

struct mac {
    struct block_key key;
    struct cmac cmac;
    const struct provider *provider;
    const struct block_plan *plan;
    const char *name;
    uint8_t tweak[THREEFISH_TWEAK];
    bool has_key;
    bool subkeys_are_current;
    enum phase phase;
};

static void *mac_new(const struct provider *provider, const char *name, enum block_cipher_id cipher)
{
    struct mac *mac = context_new(provider, sizeof *mac);
    if (mac) {
        mac->provider = provider;
        mac->plan = &provider->plans.ciphers[cipher];
        mac->name = name;
    }
    return mac;
}

static void mac_free(void *context)
{
    if (context)
        context_free(context, sizeof(struct mac));
}

static void *mac_dup(void *context)
{
    const struct mac *mac = context;
    return context_copy(mac->provider, mac, sizeof *mac);
}

static size_t tag_size(const struct mac *mac)
{
    return mac->plan->cipher->block_size;
}

static int set_key(struct mac *mac, const uint8_t *key, size_t length)
{
    mac->has_key = length == tag_size(mac);
    mac->subkeys_are_current = false;
    if (!mac->has_key)
        return FAIL(mac->provider, WRONG_KEY_LENGTH, "%s takes a key of %zu bytes, not %zu",
                    mac->name, tag_size(mac), length);
    block_set_key(&mac->key, mac->plan, key, length);
    return 1;
}

static int check_key(const struct mac *mac)
{
    if (!mac->has_key)
        return FAIL(mac->provider, NO_KEY, "set a key of %zu bytes", tag_size(mac));
    return 1;
}

static int set_param(struct mac *mac, const OSSL_PARAM *param)
{
    const bool is_key = is_named(param, OSSL_MAC_PARAM_KEY);
    struct octets key;
    uint64_t size;

    /* `size` is a common MAC parameter, and ignoring it would give a tag of another length. */
    if (is_named(param, OSSL_MAC_PARAM_SIZE))
        return read_number(mac->provider, param, &size, tag_size(mac), tag_size(mac));
    if (!is_key && !is_named(param, PARAM_TWEAK))
        return pass_over(mac->provider, param, mac->name);
    if (mac->phase == ABSORBING)
        return FAIL(mac->provider, LATE_PARAMETER, "set %s before the data", param->key);
    if (is_key)
        return read_octets(mac->provider, param, &key) && set_key(mac, key.data, key.length);
    mac->subkeys_are_current = false;
    return read_exactly(mac->provider, param, mac->tweak, sizeof mac->tweak);
}

static int mac_set_params(void *context, const OSSL_PARAM params[])
{
    for (const OSSL_PARAM *p = params; p && p->key; p++)
        if (!set_param(context, p))
            return 0;
    return 1;
}

static int mac_init(void *context, const uint8_t *key, size_t length, const OSSL_PARAM params[])
{
    struct mac *mac = context;
    mac->phase = FINISHED;
    if (!mac_set_params(mac, params) || (key && !set_key(mac, key, length)) || !check_key(mac))
        return 0;
    mac->phase = WAITING;
    return 1;
}

static int begin_if_waiting(struct mac *mac)
{
    if (!check_key(mac))
        return 0;
    if (mac->phase == FINISHED)
        return FAIL(mac->provider, WRONG_ORDER,
                    "the message has ended; initialize the context again");
    if (!mac->subkeys_are_current) {
        threefish_set_tweak(&mac->key, mac->tweak);
        cmac_set_key(&mac->cmac, &mac->key);
        mac->subkeys_are_current = true;
    }
    if (mac->phase == WAITING)
        cmac_start(&mac->cmac, &mac->key);
    mac->phase = ABSORBING;
    return 1;
}

static int mac_update(void *context, const uint8_t *in, size_t length)
{
    struct mac *mac = context;
    if (length == 0)
        return check_key(mac);
    if (!begin_if_waiting(mac))
        return 0;
    cmac_update(&mac->cmac, &mac->key, in, length);
    return 1;
}

static int mac_final(void *context, uint8_t *out, size_t *written, size_t room)
{
    struct mac *mac = context;
    *written = 0;
    if (!mac_check_room(mac->provider, room, tag_size(mac)) || !begin_if_waiting(mac))
        return 0;
    memcpy(out, cmac_finish(&mac->cmac, &mac->key), tag_size(mac));
    mac->phase = FINISHED;
    *written = tag_size(mac);
    return 1;
}

static int mac_get_params(void *context, OSSL_PARAM params[])
{
    const struct mac *mac = context;
    return mac_answer_sizes(mac->provider, params, tag_size(mac), tag_size(mac));
}

static const OSSL_PARAM *mac_settable(UNUSED void *context, UNUSED void *provider)
{
    static const OSSL_PARAM list[] = {
        OSSL_PARAM_octet_string(OSSL_MAC_PARAM_KEY, NULL, 0),
        OSSL_PARAM_size_t(OSSL_MAC_PARAM_SIZE, NULL),
        OSSL_PARAM_octet_string(PARAM_TWEAK, NULL, 0),
        OSSL_PARAM_END,
    };
    return list;
}

#ifdef OSSL_OP_SKEYMGMT
static int mac_init_skey(void *context, void *key, const OSSL_PARAM params[])
{
    return mac_init(context, secret_key_data(key), secret_key_length(key), params);
}
#endif

DEFINE_MAC(threefish256_cmac, "THREEFISH-256-CMAC", THREEFISH_256);
DEFINE_MAC(threefish512_cmac, "THREEFISH-512-CMAC", THREEFISH_512);
DEFINE_MAC(threefish1024_cmac, "THREEFISH-1024-CMAC", THREEFISH_1024);
