#include "provider/digests/digest.h"

#include <openssl/evp.h>

static struct skein_shape digest_shape(const struct digest_algorithm *algorithm)
{
    const struct skein_shape flat_tree = {SEINE_TREE_LEAF, SEINE_TREE_FANOUT, SEINE_TREE_HEIGHT};
    return algorithm->kind == TREE_DIGEST ? flat_tree : (struct skein_shape){0};
}

/* Takes a context whose job is zeroed to its state after init. */
static void set_up(struct digest *digest, const struct provider *provider)
{
    const struct digest_algorithm *algorithm = digest->algorithm;
    skein_job_init(&digest->job, provider, algorithm->name, algorithm->state_size,
                   digest_shape(algorithm));
    digest->job.output_bits = digest_output_bits(algorithm);
    digest->job.start = *digest->start;
    digest->job.start_is_current = true;
    digest->has_xoflen = false;
}

void digest_prepare(struct provider *provider, const struct digest_algorithm *algorithm,
                    size_t index)
{
    const struct skein_plan *plan = &provider->plans.skein[skein_size_index(algorithm->state_size)];
    struct skein_chain *start = &provider->digest_starts[index];
    skein_key(start, plan, NULL, 0);
    skein_configure(start, plan, digest_output_bits(algorithm), digest_shape(algorithm));
}

void *digest_new(const struct provider *provider, const struct digest_algorithm *algorithm,
                 size_t index)
{
    struct digest *digest = context_new(provider, sizeof *digest);
    if (digest) {
        digest->algorithm = algorithm;
        digest->start = &provider->digest_starts[index];
        set_up(digest, provider);
    }
    return digest;
}

void digest_free(void *context)
{
    struct digest *digest = context;
    if (digest) {
        skein_job_clear(&digest->job);
        context_free(digest->job.provider, digest, sizeof *digest);
    }
}

void *digest_dup(void *context)
{
    const struct digest *digest = context;
    struct digest *copy = context_copy(digest->job.provider, digest, sizeof *digest);
    if (copy && !skein_job_unshare(&copy->job)) {
        digest_free(copy);
        return NULL;
    }
    return copy;
}

void digest_copy(void *to, void *from)
{
    struct digest *copy = to;
    if (to == from)
        return;
    skein_job_clear(&copy->job);
    *copy = *(const struct digest *)from;
    /* This call has no way to fail, so the copy's next use does. */
    if (!skein_job_unshare(&copy->job))
        copy->job.phase = SKEIN_FINISHED;
}

int digest_init(void *context, const OSSL_PARAM params[])
{
    struct digest *digest = context;
    const struct provider *provider = digest->job.provider;

    skein_job_clear(&digest->job);
    wipe(&digest->job, sizeof digest->job);
    set_up(digest, provider);
    if (digest_set_params(digest, params))
        return 1;
    digest->job.phase = SKEIN_FINISHED;
    return 0;
}

int digest_update(void *context, const uint8_t *in, size_t length)
{
    HOLD_DIT();
    struct digest *digest = context;
    return skein_job_update(&digest->job, in, length);
}

static size_t advertised_size(const struct digest_algorithm *algorithm)
{
    return min_size(algorithm->output_size, EVP_MAX_MD_SIZE);
}

static bool is_xof(const struct digest_algorithm *algorithm)
{
    return algorithm->kind == OVERSIZED_DIGEST || algorithm->kind == ENDLESS_DIGEST;
}

static bool is_endless(const struct digest *digest)
{
    return digest->job.output_bits == SKEIN_ENDLESS;
}

/* Part of a Skein hash is not a shorter Skein hash, so a configured length is read whole. */
static int check_length(const struct digest *digest, size_t length)
{
    const unsigned long long configured = digest->job.output_bits / 8;
    if (is_endless(digest) || length == configured)
        return 1;
    if (!is_xof(digest->algorithm))
        return FAIL(digest->job.provider, WRONG_OUTPUT_LENGTH,
                    "%s is %llu bytes, not %zu; for any length use SKEIN-%zu-XOF", digest->job.name,
                    configured, length, 8 * digest->algorithm->state_size);
    return FAIL(digest->job.provider, WRONG_OUTPUT_LENGTH,
                "this %s is %llu bytes, not %zu; read it with -xoflen %llu or EVP_DigestFinalXOF",
                digest->job.name, configured, length, configured);
}

/* Only the caller's own `xoflen` can make this more than the advertised size. */
static size_t final_length(const struct digest *digest)
{
    const size_t advertised = advertised_size(digest->algorithm);
    if (digest->has_xoflen)
        return digest->xoflen;
    return digest->job.output_bits / 8 < advertised ? (size_t)(digest->job.output_bits / 8)
                                                    : advertised;
}

int digest_final(void *context, uint8_t *out, size_t *written, size_t room)
{
    HOLD_DIT();
    struct digest *digest = context;
    const size_t length = final_length(digest);

    /* OpenSSL's digests give a length even when they fail, and Node asserts on it. */
    *written = min_size(length, room);
    /* Checked again here, because OpenSSL 4.0 ignores the refusal of `xoflen`. */
    if (!check_length(digest, length))
        return 0;
    /* Older hosts pass the advertised size as the room, whatever `xoflen` the caller has set. */
    if (room < min_size(length, advertised_size(digest->algorithm)))
        return FAIL(digest->job.provider, OUTPUT_TOO_SMALL, "the digest needs %zu bytes, not %zu",
                    length, room);
    if (!skein_job_finish(&digest->job, out, length)) {
        /* Or the `xoflen` of a failed EVP_DigestFinalXOF would apply to a later plain final. */
        digest->job.phase = SKEIN_FINISHED;
        return 0;
    }
    *written = length;
    return 1;
}

int digest_squeeze(void *context, uint8_t *out, size_t *written, size_t length)
{
    HOLD_DIT();
    struct digest *digest = context;
    *written = length;
    /* As with SHAKE, this does not end the message. */
    if (length == 0)
        return 1;
    return check_length(digest, length) &&
           (is_endless(digest) ? skein_job_read : skein_job_finish)(&digest->job, out, length);
}

static int set_xoflen(void *context, const OSSL_PARAM *param)
{
    struct digest *digest = context;
    if (!read_size(digest->job.provider, param, &digest->xoflen))
        return 0;
    digest->has_xoflen = true;
    return check_length(digest, digest->xoflen);
}

static int set_outlen(void *context, const OSSL_PARAM *param)
{
    struct skein_job *job = context;
    uint64_t bytes;
    if (!skein_job_check_early(job, param->key) ||
        !read_number(job->provider, param, &bytes, 1, SKEIN_MAX_OUTPUT))
        return 0;
    skein_job_set_output_bits(job, 8 * bytes);
    return 1;
}

/* `size` is the other name that newer hosts have for `xoflen`. */
#define LENGTH_PARAMS(ROW, meaning)                                                                \
    ROW(OSSL_PARAM_size_t(OSSL_DIGEST_PARAM_XOFLEN, NULL), meaning)                                \
    ROW(OSSL_PARAM_size_t(OSSL_DIGEST_PARAM_SIZE, NULL), meaning)
#define TREE_SETTABLE(ROW) SKEIN_COMMON_PARAMS(ROW) SKEIN_FINAL_BITS_PARAM(ROW)
#define FIXED_SETTABLE(ROW) SKEIN_SHAPE_PARAMS(ROW) TREE_SETTABLE(ROW)
#define OVERSIZED_SETTABLE(ROW) LENGTH_PARAMS(ROW, set_xoflen) FIXED_SETTABLE(ROW)
#define ENDLESS_SETTABLE(ROW)                                                                      \
    OVERSIZED_SETTABLE(ROW) ROW(OSSL_PARAM_size_t(SEINE_PARAM_OUTLEN, NULL), set_outlen)
#define GETTABLE(ROW) LENGTH_PARAMS(ROW, final_length(digest))
#define CONSTANTS(ROW)                                                                             \
    ROW(OSSL_PARAM_size_t(OSSL_DIGEST_PARAM_BLOCK_SIZE, NULL), algorithm->state_size)              \
    ROW(OSSL_PARAM_size_t(OSSL_DIGEST_PARAM_SIZE, NULL), advertised_size(algorithm))               \
    ROW(OSSL_PARAM_int(OSSL_DIGEST_PARAM_XOF, NULL), is_xof(algorithm))                            \
    ROW(OSSL_PARAM_int(OSSL_DIGEST_PARAM_ALGID_ABSENT, NULL), 1)

static const struct settable settables[] = {
    [FIXED_DIGEST] = SETTABLE(FIXED_SETTABLE),
    [TREE_DIGEST] = SETTABLE(TREE_SETTABLE),
    [OVERSIZED_DIGEST] = SETTABLE(OVERSIZED_SETTABLE),
    [ENDLESS_DIGEST] = SETTABLE(ENDLESS_SETTABLE),
};
static const OSSL_PARAM gettable[] = PARAM_LIST(GETTABLE), constants[] = PARAM_LIST(CONSTANTS);

static int check_other_param(void *context, const OSSL_PARAM *param)
{
    const struct skein_job *job = context;
    /* A digest of one length must still refuse any other. */
    if (param_find(gettable, param->key))
        return set_xoflen(context, param);
    return skein_job_check_is_no_shape(job, param) &&
           check_ignorable(job->provider, param, job->name);
}

int digest_set_params(void *context, const OSSL_PARAM params[])
{
    HOLD_DIT();
    const struct digest *digest = context;
    return set_params(context, params, &settables[digest->algorithm->kind], check_other_param);
}

const OSSL_PARAM *digest_settable(const struct digest_algorithm *algorithm)
{
    return settables[algorithm->kind].list;
}

int digest_get_params(void *context, OSSL_PARAM params[])
{
    const struct digest *digest = context;
    return answer_numbers(digest->job.provider, params, gettable,
                          (const uint64_t[])PARAM_VALUES(GETTABLE));
}

/* Newer hosts ask before every final for a size that is listed, so only an XOF lists it. */
const OSSL_PARAM *digest_gettable(const struct digest_algorithm *algorithm)
{
    return is_xof(algorithm) ? gettable : NULL;
}

int digest_get_constants(const struct digest_algorithm *algorithm, OSSL_PARAM params[])
{
    return answer_numbers(NULL, params, constants, (const uint64_t[])PARAM_VALUES(CONSTANTS));
}

const OSSL_PARAM *digest_gettable_constants(UNUSED void *provider)
{
    return constants;
}
