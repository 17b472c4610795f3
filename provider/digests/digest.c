#include "provider/digests/digest.h"

#include <openssl/evp.h>

struct digest {
    const struct digest_algorithm *algorithm;
    const struct skein_chain *start;
    struct skein_job job;
    bool has_xoflen;
    size_t xoflen;
};

/* Takes a context whose job is zeroed to its state after init. */
static void set_up(struct digest *digest, const struct provider *provider)
{
    const struct digest_algorithm *algorithm = digest->algorithm;
    skein_job_init(&digest->job, provider, algorithm->name, algorithm->state_size,
                   algorithm->shape);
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
    skein_configure(start, plan, digest_output_bits(algorithm), algorithm->shape);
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
        context_free(digest, sizeof *digest);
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
    struct digest *digest = context;
    return skein_job_update(&digest->job, in, length);
}

static size_t advertised_size(const struct digest_algorithm *algorithm)
{
    return min_size(algorithm->output_size, EVP_MAX_MD_SIZE);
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
    if (digest->algorithm->kind == FIXED_DIGEST)
        return FAIL(digest->job.provider, WRONG_OUTPUT_LENGTH,
                    "%s is %llu bytes, not %zu; for any length use SKEIN-%zu-XOF", digest->job.name,
                    configured, length, 8 * digest->algorithm->state_size);
    return FAIL(digest->job.provider, WRONG_OUTPUT_LENGTH,
                "this %s is %llu bytes, not %zu; read it with -xoflen %llu or EVP_DigestFinalXOF",
                digest->job.name, configured, length, configured);
}

int digest_final(void *context, uint8_t *out, size_t *written, size_t room)
{
    struct digest *digest = context;
    size_t length = advertised_size(digest->algorithm);

    if (digest->has_xoflen)
        length = digest->xoflen;
    else if (digest->job.output_bits / 8 < length)
        length = (size_t)(digest->job.output_bits / 8);

    /* Checked again here, because OpenSSL 4.0 ignores the refusal of `xoflen`. */
    if (!check_length(digest, length))
        return 0;
    if (room < length)
        return FAIL(digest->job.provider, OUTPUT_TOO_SMALL,
                    "read these %zu bytes with EVP_DigestFinalXOF", length);
    if (!skein_job_finish(&digest->job, out, length))
        return 0;
    *written = length;
    return 1;
}

int digest_squeeze(void *context, uint8_t *out, size_t *written, size_t length)
{
    struct digest *digest = context;
    if (!check_length(digest, length) ||
        !(is_endless(digest) ? skein_job_read : skein_job_finish)(&digest->job, out, length))
        return 0;
    *written = length;
    return 1;
}

static int set_param(struct digest *digest, const OSSL_PARAM *param)
{
    struct skein_job *job = &digest->job;
    uint64_t bytes;

    /* `size` is the other name that newer hosts have for `xoflen`. */
    if (is_named(param, OSSL_DIGEST_PARAM_XOFLEN) || is_named(param, OSSL_DIGEST_PARAM_SIZE)) {
        if (!read_size(job->provider, param, &digest->xoflen))
            return 0;
        digest->has_xoflen = true;
        return check_length(digest, digest->xoflen);
    }
    if (is_named(param, PARAM_OUTLEN) && digest->algorithm->kind == ENDLESS_DIGEST) {
        if (!skein_job_check_early(job, param->key) ||
            !read_number(job->provider, param, &bytes, 1, SKEIN_MAX_OUTPUT))
            return 0;
        skein_job_set_output_bits(job, 8 * bytes);
        return 1;
    }
    return skein_job_set_param(job, param);
}

int digest_set_params(void *context, const OSSL_PARAM params[])
{
    for (const OSSL_PARAM *p = params; p && p->key; p++)
        if (!set_param(context, p))
            return 0;
    return 1;
}

const OSSL_PARAM *digest_settable(const struct digest_algorithm *algorithm)
{
    /* Each kind of digest takes a tail of this list. */
    static const OSSL_PARAM list[] = {
        OSSL_PARAM_size_t(PARAM_OUTLEN, NULL),
        OSSL_PARAM_size_t(OSSL_DIGEST_PARAM_XOFLEN, NULL),
        SKEIN_TREE_PARAMS,
        SKEIN_ARGUMENT_PARAMS,
        SKEIN_FINAL_BITS_PARAM,
        OSSL_PARAM_END,
    };
    const char *first = algorithm->kind == ENDLESS_DIGEST     ? PARAM_OUTLEN
                        : algorithm->kind == OVERSIZED_DIGEST ? OSSL_DIGEST_PARAM_XOFLEN
                        : algorithm->shape.leaf == 0          ? PARAM_TREE_LEAF
                                                              : PARAM_CUSTOM;
    return OSSL_PARAM_locate_const(list, first);
}

int digest_get_params(const struct digest_algorithm *algorithm, OSSL_PARAM params[])
{
    const struct constant constants[] = {
        {OSSL_DIGEST_PARAM_BLOCK_SIZE, algorithm->state_size},
        {OSSL_DIGEST_PARAM_SIZE, advertised_size(algorithm)},
        {OSSL_DIGEST_PARAM_XOF, algorithm->kind != FIXED_DIGEST},
        {OSSL_DIGEST_PARAM_ALGID_ABSENT, 1},
    };
    return answer_constants(NULL, params, constants, COUNT_OF(constants));
}

const OSSL_PARAM *digest_gettable(UNUSED void *provider)
{
    static const OSSL_PARAM list[] = {
        OSSL_PARAM_size_t(OSSL_DIGEST_PARAM_BLOCK_SIZE, NULL),
        OSSL_PARAM_size_t(OSSL_DIGEST_PARAM_SIZE, NULL),
        OSSL_PARAM_int(OSSL_DIGEST_PARAM_XOF, NULL),
        OSSL_PARAM_int(OSSL_DIGEST_PARAM_ALGID_ABSENT, NULL),
        OSSL_PARAM_END,
    };
    return list;
}
