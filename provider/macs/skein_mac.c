#include "provider/macs/skein_mac.h"

#include "provider/skein_job.h"

static struct skein_job *job_of(struct mac *mac)
{
    return (struct skein_job *)mac->state;
}

static void set_up(struct mac *mac)
{
    skein_job_init(job_of(mac), mac->provider, mac->algorithm->name, mac_block_size(mac),
                   (struct skein_shape){0});
    skein_job_set_output_bits(job_of(mac), 8 * mac->tag_size);
}

static int unshare_job(struct mac *mac)
{
    return skein_job_unshare(job_of(mac));
}

static void clear_job(struct mac *mac)
{
    skein_job_clear(job_of(mac));
}

static void rewind_job(struct mac *mac)
{
    skein_job_rewind(job_of(mac));
}

static void set_key(struct mac *mac, const uint8_t *key, size_t length)
{
    skein_job_set_key(job_of(mac), key, length);
}

static int update(struct mac *mac, const uint8_t *in, size_t length)
{
    const int ok = skein_job_update(job_of(mac), in, length);
    wipe_stack(SMALL_STACK);
    return ok;
}

static int finish(struct mac *mac, uint8_t *tag)
{
    const int ok = skein_job_finish(job_of(mac), tag, mac->tag_size);
    wipe_stack(SMALL_STACK);
    return ok;
}

static int set_size(void *context, const OSSL_PARAM *param)
{
    struct mac *mac = mac_of_state(context);
    uint64_t size;
    if (!mac_check_early(mac, param) || !read_number(mac->provider, param, &size, 1, SIZE_MAX / 8))
        return 0;
    mac->tag_size = (size_t)size;
    skein_job_set_output_bits(job_of(mac), 8 * size);
    return 1;
}

#define SKEIN_MAC_SETTABLE(ROW)                                                                    \
    ROW(OSSL_PARAM_octet_string(OSSL_MAC_PARAM_KEY, NULL, 0), mac_set_key)                         \
    ROW(OSSL_PARAM_size_t(OSSL_MAC_PARAM_SIZE, NULL), set_size)                                    \
    SKEIN_COMMON_PARAMS(ROW)                                                                       \
    SKEIN_SHAPE_PARAMS(ROW)                                                                        \
    SKEIN_FINAL_BITS_PARAM(ROW)

const struct mac_construction skein_mac = {
    .state_size = sizeof(struct skein_job),
    .settable = SETTABLE(SKEIN_MAC_SETTABLE),
    .set_up = set_up,
    .unshare = unshare_job,
    .clear = clear_job,
    .rewind = rewind_job,
    .set_key = set_key,
    .update = update,
    .finish = finish,
};
