#include "provider/skein_job.h"

#include <limits.h>

#include "provider/threads.h"

void skein_job_init(struct skein_job *job, const struct provider *provider, const char *name,
                    size_t state_size, struct skein_shape shape)
{
    job->provider = provider;
    job->plan = &provider->plans.skein[skein_size_index(state_size)];
    job->name = name;
    job->shape = shape;
}

static int allocate_tree(struct skein_job *job)
{
    job->tree = memory_new(job->provider, job->tree_size, "the tree");
    return job->tree != NULL;
}

static void free_tree(struct skein_job *job)
{
    if (job->tree) {
        skein_tree_wipe(job->tree);
        memory_free(job->provider, job->tree);
        job->tree = NULL;
    }
}

int skein_job_unshare(struct skein_job *job)
{
    const struct skein_tree *shared = job->tree;
    int ok = 1;

    for (size_t i = 0; i < SKEIN_ARGUMENTS; i++)
        ok &= bytes_unshare(job->provider, &job->arguments[i]);
    if (shared && allocate_tree(job))
        skein_tree_copy(job->tree, shared);
    return ok && (!shared || job->tree);
}

void skein_job_clear(struct skein_job *job)
{
    free_tree(job);
    for (size_t i = 0; i < SKEIN_ARGUMENTS; i++)
        if (job->arguments[i].data)
            bytes_clear(job->provider, &job->arguments[i]);
    job->start_is_current = false;
}

int skein_job_check_early(const struct skein_job *job, const char *what)
{
    if (job->phase == SKEIN_ABSORBING || job->phase == SKEIN_READING)
        return FAIL(job->provider, LATE_PARAMETER, "set %s before the data", what);
    return 1;
}

void skein_job_set_key(struct skein_job *job, const uint8_t *key, size_t length)
{
    skein_key(&job->keyed, job->plan, key, length);
    wipe_stack(MEDIUM_STACK);
    job->start_is_current = false;
}

void skein_job_set_output_bits(struct skein_job *job, uint64_t bits)
{
    job->start_is_current = job->start_is_current && bits == job->output_bits;
    job->output_bits = bits;
}

int skein_job_set_argument(struct skein_job *job, enum skein_argument argument,
                           const OSSL_PARAM *param, bool append)
{
    struct octets value;
    if (!skein_job_check_early(job, param->key) || !read_octets(job->provider, param, &value))
        return 0;
    job->start_is_current = false;
    return (append ? bytes_append : bytes_set)(job->provider, &job->arguments[argument], value.data,
                                               value.length);
}

int skein_job_set_custom(void *context, const OSSL_PARAM *param)
{
    return skein_job_set_argument(context, SKEIN_CUSTOM, param, false);
}

int skein_job_set_public_key(void *context, const OSSL_PARAM *param)
{
    return skein_job_set_argument(context, SKEIN_PUBLIC_KEY, param, false);
}

int skein_job_set_key_id(void *context, const OSSL_PARAM *param)
{
    return skein_job_set_argument(context, SKEIN_KEY_ID, param, false);
}

int skein_job_set_nonce(void *context, const OSSL_PARAM *param)
{
    return skein_job_set_argument(context, SKEIN_NONCE, param, false);
}

static int set_shape(struct skein_job *job, const OSSL_PARAM *param, uint8_t *field, unsigned least)
{
    uint64_t value;
    if (!skein_job_check_early(job, param->key) ||
        !read_number(job->provider, param, &value, least, UINT8_MAX))
        return 0;
    *field = (uint8_t)value;
    job->start_is_current = false;
    return 1;
}

int skein_job_set_leaf(void *context, const OSSL_PARAM *param)
{
    struct skein_job *job = context;
    return set_shape(job, param, &job->shape.leaf, 1);
}

int skein_job_set_fanout(void *context, const OSSL_PARAM *param)
{
    struct skein_job *job = context;
    return set_shape(job, param, &job->shape.fanout, 1);
}

int skein_job_set_height(void *context, const OSSL_PARAM *param)
{
    struct skein_job *job = context;
    return set_shape(job, param, &job->shape.height, 2);
}

int skein_job_check_is_no_shape(const struct skein_job *job, const OSSL_PARAM *param)
{
    static const OSSL_PARAM shape[] = PARAM_LIST(SKEIN_SHAPE_PARAMS);
    if (param_find(shape, param->key))
        return FAIL(job->provider, BAD_TREE_SHAPE,
                    "%s has a fixed shape; for another, set %s on a plain Skein", job->name,
                    param->key);
    return 1;
}

int skein_job_set_final_bits(void *context, const OSSL_PARAM *param)
{
    struct skein_job *job = context;
    uint64_t value;
    if (job->phase == SKEIN_READING || job->phase == SKEIN_FINISHED)
        return FAIL(job->provider, LATE_PARAMETER, "set %s before reading the result", param->key);
    if (!read_number(job->provider, param, &value, 1, 7))
        return 0;
    job->final_bits = (unsigned)value;
    return 1;
}

int skein_job_set_threads(void *context, const OSSL_PARAM *param)
{
    struct skein_job *job = context;
    uint64_t value;
    if (!read_number(job->provider, param, &value, 1, UINT_MAX))
        return 0;
    job->threads = (size_t)value;
    return 1;
}

void skein_job_rewind(struct skein_job *job)
{
    free_tree(job);
    job->phase = SKEIN_WAITING;
    job->final_bits = 0;
}

NEVER_INLINE void compute_start(struct skein_job *job)
{
    static const enum ubi_type types[SKEIN_ARGUMENTS] = {
        [SKEIN_CUSTOM] = UBI_PERSONALIZATION,
        [SKEIN_PUBLIC_KEY] = UBI_PUBLIC_KEY,
        [SKEIN_KEY_ID] = UBI_KEY_IDENTIFIER,
        [SKEIN_NONCE] = UBI_NONCE,
    };
    job->start = job->keyed;
    skein_configure(&job->start, job->plan, job->output_bits, job->shape);
    for (size_t i = 0; i < SKEIN_ARGUMENTS; i++)
        skein_add_argument(&job->start, job->plan, types[i], job->arguments[i].data,
                           job->arguments[i].length);
}

/* Unoptimized, the copy leaves words in registers that the calls after it save on the stack. */
static void bring_start_up_to_date(struct skein_job *job)
{
    if (job->start_is_current)
        return;
    compute_start(job);
    wipe_stack(MEDIUM_STACK);
    job->start_is_current = true;
}

int skein_job_begin(struct skein_job *job)
{
    if (skein_job_uses_tree(job) && !(job->shape.leaf && job->shape.fanout && job->shape.height))
        return FAIL(job->provider, BAD_TREE_SHAPE, "set all of %s, %s and %s, or none",
                    SEINE_PARAM_TREE_LEAF, SEINE_PARAM_TREE_FANOUT, SEINE_PARAM_TREE_HEIGHT);

    bring_start_up_to_date(job);
    if (skein_job_uses_tree(job)) {
        job->tree_size = skein_tree_size(job->plan, job->shape);
        if (!allocate_tree(job))
            return 0;
        skein_tree_start(job->tree, job->plan, job->shape, &job->start);
    } else {
        ubi_start(&job->message, &job->start, ubi_flags(UBI_MESSAGE, 0), 0);
    }
    job->phase = SKEIN_ABSORBING;
    return 1;
}

static int already_finished(const struct skein_job *job)
{
    return FAIL(job->provider, WRONG_ORDER, "the message has ended; initialize the context again");
}

int skein_job_update(struct skein_job *job, const uint8_t *data, size_t length)
{
    if (length == 0)
        return 1;
    if (job->phase == SKEIN_WAITING && !skein_job_begin(job)) {
        /* Or a caller that ignores this failure would get the hash of a message with a gap. */
        job->phase = SKEIN_FINISHED;
        return 0;
    }
    if (job->phase != SKEIN_ABSORBING)
        return already_finished(job);
    if (job->tree)
        skein_tree_update(job->tree, data, length,
                          job->threads > 1 ? &(struct runner){run_on_threads, job->threads} : NULL);
    else
        ubi_update(&job->message, job->plan, data, length);
    return 1;
}

/* The message's chaining value is already where the output function keeps its own. */
_Static_assert(offsetof(struct ubi, chain) == offsetof(struct skein_output, chain), "one chain");

static int end_message(struct skein_job *job)
{
    const bool is_empty = job->phase == SKEIN_WAITING || (!job->tree && job->message.buffered == 0);
    if (is_empty && job->final_bits > 0)
        return FAIL(job->provider, WRONG_INPUT_LENGTH, "%s needs a message of at least one byte",
                    SEINE_PARAM_FINAL_BITS);
    if (job->phase == SKEIN_WAITING && !skein_job_begin(job))
        return 0;
    if (job->tree)
        skein_tree_finish(job->tree, &job->output.chain, job->final_bits);
    else
        ubi_finish(&job->message, job->plan, job->final_bits);
    free_tree(job);
    job->output.position = 0;
    job->phase = SKEIN_READING;
    return 1;
}

int skein_job_read(struct skein_job *job, uint8_t *out, size_t length)
{
    if (job->phase == SKEIN_FINISHED)
        return already_finished(job);
    if (job->phase != SKEIN_READING && !end_message(job))
        return 0;
    skein_output_read(&job->output, job->plan, out, NULL, length);
    return 1;
}

int skein_job_finish(struct skein_job *job, uint8_t *out, size_t length)
{
    if (job->phase == SKEIN_READING)
        return already_finished(job);
    if (!skein_job_read(job, out, length))
        return 0;
    job->phase = SKEIN_FINISHED;
    return 1;
}

void skein_job_open_stream(struct skein_job *job, const uint8_t *nonce, size_t length)
{
    bring_start_up_to_date(job);
    skein_output_start(&job->output, &job->start);
    skein_add_argument(&job->output.chain, job->plan, UBI_NONCE, nonce, length);
    ubi_absorb(&job->output.chain, job->plan, UBI_MESSAGE, NULL, 0);
    job->phase = SKEIN_READING;
}
