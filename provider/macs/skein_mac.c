/* Skein-MAC. The key is hashed once, when it is set. */
#include "provider/macs/macs.h"
#include "provider/skein_job.h"

struct mac {
    struct skein_job job;
    bool has_key;
};

static void *mac_new(const struct provider *provider, const char *name, size_t state_size)
{
    struct mac *mac = context_new(provider, sizeof *mac);
    if (mac) {
        skein_job_init(&mac->job, provider, name, state_size, (struct skein_shape){0});
        skein_job_set_output_bits(&mac->job, 8 * state_size);
    }
    return mac;
}

static void mac_free(void *context)
{
    struct mac *mac = context;
    if (mac) {
        skein_job_clear(&mac->job);
        context_free(mac, sizeof *mac);
    }
}

static void *mac_dup(void *context)
{
    const struct mac *mac = context;
    struct mac *copy = context_copy(mac->job.provider, mac, sizeof *mac);
    if (copy && !skein_job_unshare(&copy->job)) {
        mac_free(copy);
        return NULL;
    }
    return copy;
}

static size_t tag_size(const struct mac *mac)
{
    return (size_t)(mac->job.output_bits / 8);
}

static int check_key(const struct mac *mac)
{
    if (!mac->has_key)
        return FAIL(mac->job.provider, NO_KEY, "set key; for unkeyed Skein, set an empty one");
    return 1;
}

static void set_key(struct mac *mac, const uint8_t *key, size_t length)
{
    skein_job_set_key(&mac->job, key, length);
    mac->has_key = true;
}

static int set_param(struct mac *mac, const OSSL_PARAM *param)
{
    struct skein_job *job = &mac->job;
    struct octets key;
    uint64_t size;

    if (is_named(param, OSSL_MAC_PARAM_KEY)) {
        if (!skein_job_check_early(job, param->key) || !read_octets(job->provider, param, &key))
            return 0;
        set_key(mac, key.data, key.length);
        return 1;
    }
    if (is_named(param, OSSL_MAC_PARAM_SIZE)) {
        if (!skein_job_check_early(job, param->key) ||
            !read_number(job->provider, param, &size, 1, SIZE_MAX / 8))
            return 0;
        skein_job_set_output_bits(job, 8 * size);
        return 1;
    }
    return skein_job_set_param(job, param);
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

    skein_job_rewind(&mac->job);
    const int took_params = mac_set_params(mac, params);
    if (key)
        set_key(mac, key, length);
    if (took_params && check_key(mac))
        return 1;
    mac->job.phase = SKEIN_FINISHED;
    return 0;
}

static int mac_update(void *context, const uint8_t *in, size_t length)
{
    struct mac *mac = context;
    return check_key(mac) && skein_job_update(&mac->job, in, length);
}

static int mac_final(void *context, uint8_t *out, size_t *written, size_t room)
{
    struct mac *mac = context;
    *written = 0;
    if (!check_key(mac) || !mac_check_room(mac->job.provider, room, tag_size(mac)) ||
        !skein_job_finish(&mac->job, out, tag_size(mac)))
        return 0;
    *written = tag_size(mac);
    return 1;
}

static int mac_get_params(void *context, OSSL_PARAM params[])
{
    const struct mac *mac = context;
    return mac_answer_sizes(mac->job.provider, params, tag_size(mac), mac->job.plan->size);
}

static const OSSL_PARAM *mac_settable(UNUSED void *context, UNUSED void *provider)
{
    static const OSSL_PARAM list[] = {
        OSSL_PARAM_octet_string(OSSL_MAC_PARAM_KEY, NULL, 0),
        OSSL_PARAM_size_t(OSSL_MAC_PARAM_SIZE, NULL),
        SKEIN_ARGUMENT_PARAMS,
        SKEIN_TREE_PARAMS,
        SKEIN_FINAL_BITS_PARAM,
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

DEFINE_MAC(skein256_mac, "SKEIN-256-MAC", 32);
DEFINE_MAC(skein512_mac, "SKEIN-512-MAC", 64);
DEFINE_MAC(skein1024_mac, "SKEIN-1024-MAC", 128);
