#include "provider/rands/seed_source.h"

#include "provider/params.h"

enum {
    MAX_SEED = 4096
};

void seed_source_init(struct seed_source *source, const struct provider *provider, void *parent,
                      const OSSL_DISPATCH *parent_calls)
{
    *source = (struct seed_source){.provider = provider, .parent = parent};
    for (const OSSL_DISPATCH *call = parent_calls; parent && call && call->function_id; call++) {
        if (call->function_id == OSSL_FUNC_RAND_ENABLE_LOCKING)
            source->enable_locking = OSSL_FUNC_rand_enable_locking(call);
        else if (call->function_id == OSSL_FUNC_RAND_LOCK)
            source->lock = OSSL_FUNC_rand_lock(call);
        else if (call->function_id == OSSL_FUNC_RAND_UNLOCK)
            source->unlock = OSSL_FUNC_rand_unlock(call);
        else if (call->function_id == OSSL_FUNC_RAND_GET_CTX_PARAMS)
            source->get_params = OSSL_FUNC_rand_get_ctx_params(call);
        else if (call->function_id == OSSL_FUNC_RAND_GET_SEED)
            source->get_seed = OSSL_FUNC_rand_get_seed(call);
        else if (call->function_id == OSSL_FUNC_RAND_CLEAR_SEED)
            source->clear_seed = OSSL_FUNC_rand_clear_seed(call);
    }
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
