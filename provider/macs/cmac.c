#include "provider/macs/cmac.h"

#include "impl/modes/cmac.h"

struct cmac_state {
    struct block_key key;
    struct cmac cmac;
    bool subkeys_are_current;
    bool has_tweak;
    uint8_t tweak[THREEFISH_TWEAK];
};

static struct cmac_state *state_of(struct mac *mac)
{
    return (struct cmac_state *)mac->state;
}

static void set_key(struct mac *mac, const uint8_t *key, size_t length)
{
    struct cmac_state *state = state_of(mac);
    block_set_key(&state->key, &mac->provider->plans.ciphers[mac->algorithm->cipher], key, length);
    wipe_stack(block_stack_used(&state->key));
    state->subkeys_are_current = false;
}

static void begin_message(struct cmac_state *state)
{
    if (!state->subkeys_are_current) {
        if (state->has_tweak)
            threefish_set_tweak(&state->key, state->tweak);
        cmac_set_key(&state->cmac, &state->key);
        state->subkeys_are_current = true;
    }
    cmac_start(&state->cmac, &state->key);
}

static int update(struct mac *mac, const uint8_t *in, size_t length)
{
    struct cmac_state *state = state_of(mac);
    if (mac->phase == MAC_WAITING)
        begin_message(state);
    cmac_update(&state->cmac, &state->key, in, length);
    wipe_stack(block_stack_used(&state->key));
    return 1;
}

static int finish(struct mac *mac, uint8_t *tag)
{
    struct cmac_state *state = state_of(mac);
    if (mac->phase == MAC_WAITING)
        begin_message(state);
    memcpy(tag, cmac_finish(&state->cmac, &state->key), mac->tag_size);
    wipe_stack(block_stack_used(&state->key));
    return 1;
}

/* `size` is a common MAC parameter, and ignoring it would give a tag of another length. */
static int check_size(void *context, const OSSL_PARAM *param)
{
    const struct mac *mac = mac_of_state(context);
    uint64_t size;
    return read_number(mac->provider, param, &size, mac->tag_size, mac->tag_size);
}

static int set_tweak(void *context, const OSSL_PARAM *param)
{
    struct cmac_state *state = context;
    const struct mac *mac = mac_of_state(state);
    if (!mac_check_early(mac, param) ||
        !read_exactly(mac->provider, param, state->tweak, sizeof state->tweak))
        return 0;
    state->has_tweak = true;
    state->subkeys_are_current = false;
    return 1;
}

#define PLAIN_SETTABLE(ROW)                                                                        \
    ROW(OSSL_PARAM_octet_string(OSSL_MAC_PARAM_KEY, NULL, 0), mac_set_key)                         \
    ROW(OSSL_PARAM_size_t(OSSL_MAC_PARAM_SIZE, NULL), check_size)
#define TWEAKABLE_SETTABLE(ROW)                                                                    \
    PLAIN_SETTABLE(ROW) ROW(OSSL_PARAM_octet_string(SEINE_PARAM_TWEAK, NULL, 0), set_tweak)
#define CMAC                                                                                       \
    .state_size = sizeof(struct cmac_state), .set_key = set_key, .update = update, .finish = finish

const struct mac_construction plain_cmac = {CMAC, .settable = SETTABLE(PLAIN_SETTABLE)};
const struct mac_construction tweakable_cmac = {CMAC, .settable = SETTABLE(TWEAKABLE_SETTABLE)};
