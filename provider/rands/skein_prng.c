/* The Skein PRNG as an OpenSSL DRBG. One algorithm serves as primary, public and private. */
#include <limits.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <time.h>
#include <unistd.h>

#include "impl/skein/prng.h"
#include "provider/memory.h"
#include "provider/params.h"
#include "provider/rands/seed_source.h"

enum {
    STRENGTH = 256,
    RESEED_BYTES = STRENGTH / 8,
    /* Half as much again, in place of the nonce of NIST SP 800-90A. */
    FIRST_SEED_BYTES = RESEED_BYTES * 3 / 2,
    MAX_REQUEST = 1 << 16,
    /* The built-in DRBGs' defaults. OpenSSL overrides them for its own three. */
    DEFAULT_RESEED_REQUESTS = 256,
    DEFAULT_RESEED_SECONDS = 3600,
};

struct drbg {
    struct skein_chain state;
    const struct skein_plan *plan;
    struct seed_source source;
    CRYPTO_RWLOCK *lock;
    int status; /* an EVP_RAND_STATE */

    uint64_t reseed_requests, reseed_seconds; /* 0 means never */
    unsigned generation;
    /* As of the last reseed. */
    uint64_t requests;
    time_t time;
    pid_t process;
    unsigned parent_generation;
};

static void *drbg_new(const struct provider *provider, void *parent,
                      const OSSL_DISPATCH *parent_calls, size_t state_size)
{
    struct drbg *drbg = context_new(provider, sizeof *drbg);
    if (drbg) {
        drbg->plan = &provider->plans.skein[skein_size_index(state_size)];
        seed_source_init(&drbg->source, provider, parent, parent_calls);
        drbg->status = EVP_RAND_STATE_UNINITIALISED;
        drbg->reseed_requests = DEFAULT_RESEED_REQUESTS;
        drbg->reseed_seconds = DEFAULT_RESEED_SECONDS;
    }
    return drbg;
}

static void drbg_free(void *context)
{
    struct drbg *drbg = context;
    if (drbg) {
        CRYPTO_THREAD_lock_free(drbg->lock);
        context_free(drbg, sizeof *drbg);
    }
}

static void mix_in(struct drbg *drbg, const uint8_t *data, size_t length)
{
    if (data && length > 0)
        skein_prng_reseed(&drbg->state, drbg->plan, data, length);
}

/* After a failure there is no output until a later attempt succeeds. */
static int take_seed(struct drbg *drbg, bool prediction_resistance)
{
    const size_t length = drbg->status == EVP_RAND_STATE_READY ? RESEED_BYTES : FIRST_SEED_BYTES;
    struct seed seed;

    drbg->status = EVP_RAND_STATE_ERROR;
    if (!seed_source_take(&drbg->source, &seed, STRENGTH, length, prediction_resistance))
        return 0;
    mix_in(drbg, seed.data, seed.length);
    seed_source_release(&drbg->source, &seed);

    drbg->status = EVP_RAND_STATE_READY;
    drbg->generation = drbg->generation % UINT_MAX + 1;
    drbg->requests = 0;
    drbg->time = time(NULL);
    drbg->process = getpid();
    drbg->parent_generation = seed_source_generation(&drbg->source);
    return 1;
}

static bool needs_seed(const struct drbg *drbg)
{
    if (drbg->status != EVP_RAND_STATE_READY || drbg->process != getpid())
        return true;
    if (drbg->reseed_requests > 0 && drbg->requests >= drbg->reseed_requests)
        return true;
    /* A clock that went backwards gives a huge difference, and so a reseed too. */
    if (drbg->reseed_seconds > 0 && (uint64_t)(time(NULL) - drbg->time) >= drbg->reseed_seconds)
        return true;
    return seed_source_generation(&drbg->source) != drbg->parent_generation;
}

static int check_strength(const struct drbg *drbg, unsigned strength)
{
    if (strength > STRENGTH)
        return FAIL(drbg->source.provider, BAD_PARAMETER,
                    "ask for a strength of at most %d bits, not %u", STRENGTH, strength);
    return 1;
}

static int drbg_set_params(void *context, const OSSL_PARAM params[])
{
    struct drbg *drbg = context;
    const struct provider *provider = drbg->source.provider;
    int ok = 1;

    for (const OSSL_PARAM *p = params; ok && p && p->key; p++) {
        if (is_named(p, OSSL_DRBG_PARAM_RESEED_REQUESTS))
            ok = read_number(provider, p, &drbg->reseed_requests, 0, UINT_MAX);
        else if (is_named(p, OSSL_DRBG_PARAM_RESEED_TIME_INTERVAL))
            ok = read_number(provider, p, &drbg->reseed_seconds, 0, INT64_MAX);
        else
            ok = pass_over(provider, p, "the Skein PRNG");
    }
    return ok;
}

static int drbg_instantiate(void *context, unsigned strength, int prediction_resistance,
                            const uint8_t *personalization, size_t length,
                            const OSSL_PARAM params[])
{
    struct drbg *drbg = context;
    if (drbg->status == EVP_RAND_STATE_READY)
        return FAIL(drbg->source.provider, WRONG_ORDER,
                    "already instantiated; reseed or uninstantiate it");
    if (!drbg_set_params(drbg, params) || !check_strength(drbg, strength) ||
        !take_seed(drbg, prediction_resistance))
        return 0;
    mix_in(drbg, personalization, length);
    return 1;
}

static int drbg_uninstantiate(void *context)
{
    struct drbg *drbg = context;
    wipe(&drbg->state, sizeof drbg->state);
    drbg->status = EVP_RAND_STATE_UNINITIALISED;
    return 1;
}

static int drbg_reseed(void *context, int prediction_resistance, const uint8_t *entropy,
                       size_t entropy_length, const uint8_t *extra, size_t extra_length)
{
    if (!take_seed(context, prediction_resistance))
        return 0;
    mix_in(context, entropy, entropy_length);
    mix_in(context, extra, extra_length);
    return 1;
}

static int drbg_generate(void *context, uint8_t *out, size_t length, unsigned strength,
                         int prediction_resistance, const uint8_t *extra, size_t extra_length)
{
    struct drbg *drbg = context;
    if (!check_strength(drbg, strength))
        return 0;
    if ((prediction_resistance || needs_seed(drbg)) && !take_seed(drbg, prediction_resistance))
        return 0;
    mix_in(drbg, extra, extra_length);
    skein_prng_generate(&drbg->state, drbg->plan, out, length);
    drbg->requests++;
    return 1;
}

/* For a child, which holds this DRBG's lock. */
static size_t drbg_get_seed(void *context, uint8_t **seed, int entropy, size_t least, size_t most,
                            int prediction_resistance, const uint8_t *extra, size_t extra_length)
{
    const struct drbg *drbg = context;
    const size_t for_entropy = entropy > 0 ? ((size_t)entropy + 7) / 8 : 1;
    const size_t length = min_size(for_entropy > least ? for_entropy : least, most);
    uint8_t *bytes = OPENSSL_secure_malloc(length);

    if (!bytes)
        return FAIL(drbg->source.provider, OUT_OF_MEMORY, "could not allocate a seed");
    if (!drbg_generate(context, bytes, length, STRENGTH, prediction_resistance, extra,
                       extra_length)) {
        OPENSSL_secure_free(bytes);
        return 0;
    }
    *seed = bytes;
    return length;
}

static void drbg_clear_seed(UNUSED void *context, uint8_t *seed, size_t length)
{
    OPENSSL_secure_clear_free(seed, length);
}

static int drbg_enable_locking(void *context)
{
    struct drbg *drbg = context;
    const struct seed_source *source = &drbg->source;

    if (drbg->lock)
        return 1;
    if (source->enable_locking && !source->enable_locking(source->parent))
        return FAIL(source->provider, NO_SEED, "the parent could not enable locking");
    drbg->lock = CRYPTO_THREAD_lock_new();
    return drbg->lock ? 1 : FAIL(source->provider, OUT_OF_MEMORY, "could not create a lock");
}

static int drbg_lock(void *context)
{
    const struct drbg *drbg = context;
    return !drbg->lock || CRYPTO_THREAD_write_lock(drbg->lock);
}

static void drbg_unlock(void *context)
{
    const struct drbg *drbg = context;
    if (drbg->lock)
        CRYPTO_THREAD_unlock(drbg->lock);
}

static int drbg_verify_zeroization(void *context)
{
    const struct drbg *drbg = context;
    const struct skein_chain zeros = {0};
    return secrets_equal((const uint8_t *)&drbg->state, (const uint8_t *)&zeros, sizeof zeros);
}

static int drbg_get_params(void *context, OSSL_PARAM params[])
{
    const struct drbg *drbg = context;
    const struct constant values[] = {
        {OSSL_RAND_PARAM_MAX_REQUEST, MAX_REQUEST},
        {OSSL_DRBG_PARAM_RESEED_COUNTER, drbg->generation},
        {OSSL_RAND_PARAM_STATE, (uint64_t)drbg->status},
        {OSSL_RAND_PARAM_STRENGTH, STRENGTH},
        {OSSL_DRBG_PARAM_RESEED_REQUESTS, drbg->reseed_requests},
        {OSSL_DRBG_PARAM_RESEED_TIME_INTERVAL, drbg->reseed_seconds},
        {OSSL_DRBG_PARAM_RESEED_TIME, (uint64_t)drbg->time},
        {OSSL_DRBG_PARAM_MIN_ENTROPYLEN, RESEED_BYTES},
        {OSSL_DRBG_PARAM_MAX_ENTROPYLEN, INT_MAX},
        {OSSL_DRBG_PARAM_MIN_NONCELEN, 0},
        {OSSL_DRBG_PARAM_MAX_NONCELEN, 0},
        {OSSL_DRBG_PARAM_MAX_PERSLEN, INT_MAX},
        {OSSL_DRBG_PARAM_MAX_ADINLEN, INT_MAX},
    };
    return answer_constants(drbg->source.provider, params, values, COUNT_OF(values));
}

static const OSSL_PARAM parameters[] = {
    OSSL_PARAM_int(OSSL_RAND_PARAM_STATE, NULL),
    OSSL_PARAM_uint(OSSL_RAND_PARAM_STRENGTH, NULL),
    OSSL_PARAM_size_t(OSSL_RAND_PARAM_MAX_REQUEST, NULL),
    OSSL_PARAM_size_t(OSSL_DRBG_PARAM_MIN_ENTROPYLEN, NULL),
    OSSL_PARAM_size_t(OSSL_DRBG_PARAM_MAX_ENTROPYLEN, NULL),
    OSSL_PARAM_size_t(OSSL_DRBG_PARAM_MIN_NONCELEN, NULL),
    OSSL_PARAM_size_t(OSSL_DRBG_PARAM_MAX_NONCELEN, NULL),
    OSSL_PARAM_size_t(OSSL_DRBG_PARAM_MAX_PERSLEN, NULL),
    OSSL_PARAM_size_t(OSSL_DRBG_PARAM_MAX_ADINLEN, NULL),
    OSSL_PARAM_uint(OSSL_DRBG_PARAM_RESEED_COUNTER, NULL),
    OSSL_PARAM_time_t(OSSL_DRBG_PARAM_RESEED_TIME, NULL),
    /* The settable ones, from here on. */
    OSSL_PARAM_uint(OSSL_DRBG_PARAM_RESEED_REQUESTS, NULL),
    OSSL_PARAM_uint64(OSSL_DRBG_PARAM_RESEED_TIME_INTERVAL, NULL),
    OSSL_PARAM_END,
};

static const OSSL_PARAM *drbg_gettable(UNUSED void *context, UNUSED void *provider)
{
    return parameters;
}

static const OSSL_PARAM *drbg_settable(UNUSED void *context, UNUSED void *provider)
{
    return OSSL_PARAM_locate_const(parameters, OSSL_DRBG_PARAM_RESEED_REQUESTS);
}

// clang-format off
#define DEFINE_PRNG(id, state_size)                                                                \
    static void *id##_new(void *provider, void *parent, const OSSL_DISPATCH *calls)                \
    { return drbg_new(provider, parent, calls, state_size); }                                      \
    static const OSSL_DISPATCH id[] = {                                                            \
        DISPATCH(RAND_NEWCTX, id##_new),                                                           \
        DISPATCH(RAND_FREECTX, drbg_free),                                                         \
        DISPATCH(RAND_INSTANTIATE, drbg_instantiate),                                              \
        DISPATCH(RAND_UNINSTANTIATE, drbg_uninstantiate),                                          \
        DISPATCH(RAND_GENERATE, drbg_generate),                                                    \
        DISPATCH(RAND_RESEED, drbg_reseed),                                                        \
        DISPATCH(RAND_GET_SEED, drbg_get_seed),                                                    \
        DISPATCH(RAND_CLEAR_SEED, drbg_clear_seed),                                                \
        DISPATCH(RAND_ENABLE_LOCKING, drbg_enable_locking),                                        \
        DISPATCH(RAND_LOCK, drbg_lock),                                                            \
        DISPATCH(RAND_UNLOCK, drbg_unlock),                                                        \
        DISPATCH(RAND_VERIFY_ZEROIZATION, drbg_verify_zeroization),                                \
        DISPATCH(RAND_GET_CTX_PARAMS, drbg_get_params),                                            \
        DISPATCH(RAND_SET_CTX_PARAMS, drbg_set_params),                                            \
        DISPATCH(RAND_GETTABLE_CTX_PARAMS, drbg_gettable),                                         \
        DISPATCH(RAND_SETTABLE_CTX_PARAMS, drbg_settable),                                         \
        END_OF_DISPATCH,                                                                           \
    }
// clang-format on

DEFINE_PRNG(skein256_prng, 32);
DEFINE_PRNG(skein512_prng, 64);
DEFINE_PRNG(skein1024_prng, 128);

const OSSL_ALGORITHM rand_algorithms[] = {
    {"SKEIN-256-PRNG", SEINE_PROPERTIES, skein256_prng, NULL},
    {"SKEIN-512-PRNG", SEINE_PROPERTIES, skein512_prng, NULL},
    {"SKEIN-1024-PRNG", SEINE_PROPERTIES, skein1024_prng, NULL},
    {0},
};
