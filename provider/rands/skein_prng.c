#include "provider/rands/skein_prng.h"

#include <limits.h>
#include <openssl/evp.h>
#include <time.h>

#include "impl/skein/prng.h"
#include "os/host.h"
#include "os/thread.h"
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
    const char *name;
    struct seed_source source;
    struct os_lock lock;
    bool uses_lock;
    int status; /* an EVP_RAND_STATE */

    uint64_t reseed_requests, reseed_seconds; /* 0 means never */
    unsigned generation;
    /* As of the last reseed. */
    uint64_t requests;
    time_t time;
    unsigned long process;
    unsigned parent_generation;
};

/* A seed names its provider, since OpenSSL 3.0.2 hands it back with the child's context. */
struct lent_seed {
    const struct provider *provider;
    uint8_t bytes[];
};

void *drbg_new(const struct provider *provider, const struct drbg_algorithm *algorithm,
               void *parent, const OSSL_DISPATCH *parent_calls)
{
    struct drbg *drbg = context_new(provider, sizeof *drbg);
    if (drbg) {
        drbg->plan = &provider->plans.skein[skein_size_index(algorithm->state_size)];
        drbg->name = algorithm->name;
        seed_source_init(&drbg->source, provider, parent, parent_calls);
        drbg->lock = (struct os_lock)OS_LOCK_INIT;
        drbg->status = EVP_RAND_STATE_UNINITIALISED;
        drbg->reseed_requests = DEFAULT_RESEED_REQUESTS;
        drbg->reseed_seconds = DEFAULT_RESEED_SECONDS;
    }
    return drbg;
}

void drbg_free(void *context)
{
    struct drbg *drbg = context;
    if (drbg) {
        os_lock_destroy(&drbg->lock);
        context_free(drbg->source.provider, drbg, sizeof *drbg);
    }
}

static void mix_in(struct drbg *drbg, const uint8_t *data, size_t length)
{
    HOLD_DIT();
    if (!data || length == 0)
        return;
    skein_prng_reseed(&drbg->state, drbg->plan, data, length);
    wipe_stack(MEDIUM_STACK);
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
    drbg->process = os_process_id();
    drbg->parent_generation = seed_source_generation(&drbg->source);
    return 1;
}

static bool needs_seed(const struct drbg *drbg)
{
    if (drbg->status != EVP_RAND_STATE_READY || drbg->process != os_process_id())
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

int drbg_instantiate(void *context, unsigned strength, int prediction_resistance,
                     const uint8_t *personalization, size_t length, const OSSL_PARAM params[])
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

int drbg_uninstantiate(void *context)
{
    struct drbg *drbg = context;
    wipe(&drbg->state, sizeof drbg->state);
    drbg->status = EVP_RAND_STATE_UNINITIALISED;
    return 1;
}

int drbg_reseed(void *context, int prediction_resistance, const uint8_t *entropy,
                size_t entropy_length, const uint8_t *extra, size_t extra_length)
{
    if (!take_seed(context, prediction_resistance))
        return 0;
    mix_in(context, entropy, entropy_length);
    mix_in(context, extra, extra_length);
    return 1;
}

int drbg_generate(void *context, uint8_t *out, size_t length, unsigned strength,
                  int prediction_resistance, const uint8_t *extra, size_t extra_length)
{
    HOLD_DIT();
    struct drbg *drbg = context;
    if (!check_strength(drbg, strength))
        return 0;
    if ((prediction_resistance || needs_seed(drbg)) && !take_seed(drbg, prediction_resistance))
        return 0;
    mix_in(drbg, extra, extra_length);
    skein_prng_generate(&drbg->state, drbg->plan, out, length);
    wipe_stack(MEDIUM_STACK);
    drbg->requests++;
    return 1;
}

/* For a child, which holds this DRBG's lock. */
size_t drbg_get_seed(void *context, uint8_t **seed, int entropy, size_t least, size_t most,
                     int prediction_resistance, const uint8_t *extra, size_t extra_length)
{
    const struct drbg *drbg = context;
    const size_t for_entropy = entropy > 0 ? ((size_t)entropy + 7) / 8 : 1;
    const size_t length = min_size(for_entropy > least ? for_entropy : least, most);
    struct lent_seed *lent =
        drbg->source.provider->secure_malloc(sizeof *lent + length, __FILE__, __LINE__);

    if (!lent)
        return FAIL(drbg->source.provider, OUT_OF_MEMORY, "could not allocate a seed");
    lent->provider = drbg->source.provider;
    uint8_t *bytes = lent->bytes;
    if (!drbg_generate(context, bytes, length, STRENGTH, prediction_resistance, extra,
                       extra_length)) {
        drbg_clear_seed(context, bytes, length);
        return 0;
    }
    *seed = bytes;
    return length;
}

void drbg_clear_seed(UNUSED void *context, uint8_t *seed, size_t length)
{
    if (!seed)
        return;
    struct lent_seed *lent = (void *)(seed - offsetof(struct lent_seed, bytes));
    lent->provider->secure_clear_free(lent, sizeof *lent + length, __FILE__, __LINE__);
}

int drbg_enable_locking(void *context)
{
    struct drbg *drbg = context;
    const struct seed_source *source = &drbg->source;

    if (drbg->uses_lock)
        return 1;
    if (source->enable_locking && !source->enable_locking(source->parent))
        return FAIL(source->provider, NO_SEED, "the parent could not enable locking");
    drbg->uses_lock = true;
    return 1;
}

int drbg_lock(void *context)
{
    struct drbg *drbg = context;
    if (drbg->uses_lock)
        os_lock(&drbg->lock);
    return 1;
}

void drbg_unlock(void *context)
{
    struct drbg *drbg = context;
    if (drbg->uses_lock)
        os_unlock(&drbg->lock);
}

int drbg_verify_zeroization(void *context)
{
    const struct drbg *drbg = context;
    const struct skein_chain zeros = {0};
    return secrets_equal((const uint8_t *)&drbg->state, (const uint8_t *)&zeros, sizeof zeros);
}

static int set_reseed_requests(void *context, const OSSL_PARAM *param)
{
    struct drbg *drbg = context;
    return read_number(drbg->source.provider, param, &drbg->reseed_requests, 0, UINT_MAX);
}

static int set_reseed_seconds(void *context, const OSSL_PARAM *param)
{
    struct drbg *drbg = context;
    return read_number(drbg->source.provider, param, &drbg->reseed_seconds, 0, INT64_MAX);
}

static int check_other_param(void *context, const OSSL_PARAM *param)
{
    const struct drbg *drbg = context;
    return check_ignorable(drbg->source.provider, param, drbg->name);
}

#define DRBG_SETTABLE(ROW)                                                                         \
    ROW(OSSL_PARAM_uint(OSSL_DRBG_PARAM_RESEED_REQUESTS, NULL), set_reseed_requests)               \
    ROW(OSSL_PARAM_uint64(OSSL_DRBG_PARAM_RESEED_TIME_INTERVAL, NULL), set_reseed_seconds)
/* OpenSSL asks for the first two on every request. */
#define GETTABLE(ROW)                                                                              \
    ROW(OSSL_PARAM_size_t(OSSL_RAND_PARAM_MAX_REQUEST, NULL), MAX_REQUEST)                         \
    ROW(OSSL_PARAM_uint(OSSL_DRBG_PARAM_RESEED_COUNTER, NULL), drbg->generation)                   \
    ROW(OSSL_PARAM_int(OSSL_RAND_PARAM_STATE, NULL), (uint64_t)drbg->status)                       \
    ROW(OSSL_PARAM_uint(OSSL_RAND_PARAM_STRENGTH, NULL), STRENGTH)                                 \
    ROW(OSSL_PARAM_uint(OSSL_DRBG_PARAM_RESEED_REQUESTS, NULL), drbg->reseed_requests)             \
    ROW(OSSL_PARAM_uint64(OSSL_DRBG_PARAM_RESEED_TIME_INTERVAL, NULL), drbg->reseed_seconds)       \
    ROW(OSSL_PARAM_time_t(OSSL_DRBG_PARAM_RESEED_TIME, NULL), (uint64_t)drbg->time)                \
    ROW(OSSL_PARAM_size_t(OSSL_DRBG_PARAM_MIN_ENTROPYLEN, NULL), RESEED_BYTES)                     \
    ROW(OSSL_PARAM_size_t(OSSL_DRBG_PARAM_MAX_ENTROPYLEN, NULL), INT_MAX)                          \
    ROW(OSSL_PARAM_size_t(OSSL_DRBG_PARAM_MIN_NONCELEN, NULL), 0)                                  \
    ROW(OSSL_PARAM_size_t(OSSL_DRBG_PARAM_MAX_NONCELEN, NULL), 0)                                  \
    ROW(OSSL_PARAM_size_t(OSSL_DRBG_PARAM_MAX_PERSLEN, NULL), INT_MAX)                             \
    ROW(OSSL_PARAM_size_t(OSSL_DRBG_PARAM_MAX_ADINLEN, NULL), INT_MAX)

static const struct settable settable = SETTABLE(DRBG_SETTABLE);
static const OSSL_PARAM gettable[] = PARAM_LIST(GETTABLE);

int drbg_set_params(void *context, const OSSL_PARAM params[])
{
    return set_params(context, params, &settable, check_other_param);
}

const OSSL_PARAM *drbg_settable(UNUSED void *context, UNUSED void *provider)
{
    return settable.list;
}

int drbg_get_params(void *context, OSSL_PARAM params[])
{
    const struct drbg *drbg = context;
    return answer_numbers(drbg->source.provider, params, gettable,
                          (const uint64_t[])PARAM_VALUES(GETTABLE));
}

const OSSL_PARAM *drbg_gettable(UNUSED void *context, UNUSED void *provider)
{
    return gettable;
}
