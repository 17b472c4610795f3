/*
 * What all MACs share: the context, the order of calls, and the key as a parameter. The rest is
 * left to a construction. Functions that return int return 0 with an error raised.
 */
#pragma once

#include "provider/params.h"

struct mac;

/* Functions marked "?" may be NULL. */
struct mac_construction {
    size_t state_size;
    struct settable settable; /* its setters are given the state */

    /* ? For a state that is all zeros. */
    void (*set_up)(struct mac *mac);
    /* ? After the state was copied: gives it storage of its own. */
    int (*unshare)(struct mac *mac);
    /* ? Frees what the state owns. */
    void (*clear)(struct mac *mac);
    /* ? Drops any message, and keeps the key. */
    void (*rewind)(struct mac *mac);

    void (*set_key)(struct mac *mac, const uint8_t *key, size_t length);
    /* During a message's first update or finish, the phase is still MAC_WAITING. */
    int (*update)(struct mac *mac, const uint8_t *in, size_t length);
    int (*finish)(struct mac *mac, uint8_t *tag);
};

struct mac_algorithm {
    const char *name;
    const struct mac_construction *construction;
    enum block_cipher_id cipher; /* for Skein, the Threefish of its size */
    size_t key_length;           /* 0 for any */
};

enum mac_phase {
    MAC_WAITING, /* for data; parameters may still change */
    MAC_ABSORBING,
    MAC_FINISHED,
};

struct mac {
    const struct provider *provider;
    const struct mac_algorithm *algorithm;
    enum mac_phase phase;
    bool has_key;
    size_t tag_size;
    _Alignas(64) uint8_t state[];
};

static inline struct mac *mac_of_state(void *state)
{
    return (struct mac *)((uint8_t *)state - offsetof(struct mac, state));
}

static inline size_t mac_block_size(const struct mac *mac)
{
    return mac->provider->plans.ciphers[mac->algorithm->cipher].cipher->block_size;
}

/* For the constructions. */
int mac_check_early(const struct mac *mac, const OSSL_PARAM *param);
param_setter mac_set_key;

/* For the table. */
void *mac_new(const struct provider *provider, const struct mac_algorithm *algorithm);
const OSSL_PARAM *mac_settable(const struct mac_algorithm *algorithm);
OSSL_FUNC_mac_freectx_fn mac_free;
OSSL_FUNC_mac_dupctx_fn mac_dup;
OSSL_FUNC_mac_init_fn mac_init;
OSSL_FUNC_mac_update_fn mac_update;
OSSL_FUNC_mac_final_fn mac_final;
OSSL_FUNC_mac_get_ctx_params_fn mac_get_params;
OSSL_FUNC_mac_set_ctx_params_fn mac_set_params;
OSSL_FUNC_mac_gettable_ctx_params_fn mac_gettable;
OSSL_FUNC_mac_init_skey_fn mac_init_skey;
