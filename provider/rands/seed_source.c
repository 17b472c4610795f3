#include "provider/rands/seed_source.h"

#include "provider/dispatch.h"
#include "provider/params.h"

enum {
    MAX_SEED = 4096
};

void seed_source_init(struct seed_source *source, const struct provider *provider, void *parent,
                      const OSSL_DISPATCH *parent_calls)
{
    *source = (struct seed_source){.provider = provider, .parent = parent};
    if (!parent || !parent_calls)
        return;
    source->enable_locking = DISPATCH_FIND(parent_calls, RAND_ENABLE_LOCKING, rand_enable_locking);
    source->lock = DISPATCH_FIND(parent_calls, RAND_LOCK, rand_lock);
    source->unlock = DISPATCH_FIND(parent_calls, RAND_UNLOCK, rand_unlock);
    source->get_params = DISPATCH_FIND(parent_calls, RAND_GET_CTX_PARAMS, rand_get_ctx_params);
    source->get_seed = DISPATCH_FIND(parent_calls, RAND_GET_SEED, rand_get_seed);
    source->clear_seed = DISPATCH_FIND(parent_calls, RAND_CLEAR_SEED, rand_clear_seed);
}

static bool lock_parent(const struct seed_source *source)
{
    return !source->lock || source->lock(source->parent);
}

static void unlock_parent(const struct seed_source *source)
{
    if (source->unlock)
        source->unlock(source->parent);
}

/* 0 if the parent does not say. */
static unsigned ask_parent(const struct seed_source *source, const char *name)
{
    unsigned value = 0;
    OSSL_PARAM params[] = {OSSL_PARAM_uint(name, &value), OSSL_PARAM_END};

    if (!source->get_params || !lock_parent(source))
        return 0;
    const int answered = source->get_params(source->parent, params);
    unlock_parent(source);
    return answered ? value : 0;
}

int seed_source_take(const struct seed_source *source, struct seed *seed, unsigned strength,
                     size_t length, bool prediction_resistance)
{
    const struct provider *provider = source->provider;

    *seed = (struct seed){0};
    if (!source->parent) {
        if (provider->get_entropy && provider->cleanup_entropy)
            seed->length = provider->get_entropy(provider->handle, &seed->data, (int)strength,
                                                 length, MAX_SEED);
    } else if (ask_parent(source, OSSL_RAND_PARAM_STRENGTH) < strength) {
        return FAIL(provider, NO_SEED, "use a parent with a strength of at least %u bits",
                    strength);
    } else if (source->get_seed && lock_parent(source)) {
        seed->length = source->get_seed(source->parent, &seed->data, (int)strength, length,
                                        MAX_SEED, prediction_resistance, NULL, 0);
        unlock_parent(source);
    }
    if (seed->length >= length)
        return 1;
    seed_source_release(source, seed);
    return FAIL(provider, NO_SEED,
                "the seed source did not give %zu bytes; check its configuration", length);
}

void seed_source_release(const struct seed_source *source, struct seed *seed)
{
    if (seed->length == 0)
        return;
    if (!source->parent && source->provider->cleanup_entropy) {
        source->provider->cleanup_entropy(source->provider->handle, seed->data, seed->length);
    } else if (source->clear_seed && lock_parent(source)) {
        source->clear_seed(source->parent, seed->data, seed->length);
        unlock_parent(source);
    }
    *seed = (struct seed){0};
}

unsigned seed_source_generation(const struct seed_source *source)
{
    return ask_parent(source, OSSL_DRBG_PARAM_RESEED_COUNTER);
}
