/*
 * Users may store this form, so it never changes. `xoflen` is no part of it: what was stored must
 * not decide how much a final writes.
 */
#include "provider/digests/serialize.h"

#include "provider/digests/digest.h"

/* Numbers are little-endian, and what is unused is zero. */
struct saved_digest {
    char name[30];
    uint8_t is_reading;
    uint8_t final_bits;
    uint8_t output_bits[8];
    uint8_t position[8]; /* bytes absorbed, or bytes read */
    uint8_t chain[SKEIN_MAX_BYTES];
    uint8_t last_block[SKEIN_MAX_BYTES]; /* which UBI holds back */
};

static int check_is_sequential(const struct skein_job *job)
{
    if (skein_job_uses_tree(job))
        return FAIL(job->provider, BAD_TREE_SHAPE,
                    "a tree cannot be serialized; copy the context, or hash without a tree");
    return 1;
}

static void save(struct saved_digest *saved, const struct skein_job *job)
{
    *saved = (struct saved_digest){.is_reading = job->phase == SKEIN_READING,
                                   .final_bits = (uint8_t)job->final_bits};
    memcpy(saved->name, job->name, strlen(job->name));
    store_le64(saved->output_bits, job->output_bits);
    if (saved->is_reading) {
        store_le64(saved->position, job->output.position);
        skein_chain_to_bytes(saved->chain, &job->output.chain, job->plan->size);
    } else {
        store_le64(saved->position, job->message.tweak[0] + job->message.buffered);
        skein_chain_to_bytes(saved->chain, &job->message.chain, job->plan->size);
        memcpy(saved->last_block, job->message.buffer, job->message.buffered);
    }
}

int digest_serialize(void *context, uint8_t *out, size_t *length)
{
    struct skein_job *job = &((struct digest *)context)->job;
    const enum skein_phase phase = job->phase;
    const size_t size = sizeof(struct saved_digest);

    if (!check_is_sequential(job))
        return 0;
    if (phase == SKEIN_FINISHED)
        return FAIL(job->provider, WRONG_ORDER, "the message has ended; serialize before final");
    if (length ? out && *length < size : !out)
        return FAIL(job->provider, OUTPUT_TOO_SMALL, "the state needs %zu bytes", size);
    if (out) {
        if (phase == SKEIN_WAITING && !skein_job_begin(job))
            return 0;
        save((struct saved_digest *)out, job);
        /* A context that has had no data still takes parameters. */
        job->phase = phase;
    }
    if (length)
        *length = size;
    return 1;
}

static bool is_state_of(const struct saved_digest *saved, const struct digest_algorithm *algorithm)
{
    const uint64_t bits = load_le64(saved->output_bits);
    const bool has_outlen = algorithm->kind == ENDLESS_DIGEST && bits > 0 && bits % 8 == 0;
    return strncmp(saved->name, algorithm->name, sizeof saved->name) == 0 &&
           (bits == digest_output_bits(algorithm) || has_outlen) && saved->final_bits < 8 &&
           saved->is_reading <= (bits == SKEIN_ENDLESS);
}

static void restore(struct skein_job *job, const struct saved_digest *saved)
{
    const uint64_t position = load_le64(saved->position);
    const size_t size = job->plan->size;
    struct ubi *message = &job->message;

    job->output_bits = load_le64(saved->output_bits);
    job->final_bits = saved->final_bits;
    job->phase = saved->is_reading ? SKEIN_READING : SKEIN_ABSORBING;
    if (saved->is_reading) {
        skein_chain_from_bytes(&job->output.chain, saved->chain, size);
        skein_output_seek(&job->output, job->plan, position);
        return;
    }
    skein_chain_from_bytes(&message->chain, saved->chain, size);
    message->buffered = position == 0 ? 0 : (size_t)((position - 1) % size) + 1;
    message->tweak[0] = position - message->buffered;
    message->tweak[1] = ubi_flags(UBI_MESSAGE, 0) | (position <= size ? UBI_FIRST : 0);
    memcpy(message->buffer, saved->last_block, message->buffered);
}

int digest_deserialize(void *context, const uint8_t *in, size_t length)
{
    struct digest *digest = context;
    const struct saved_digest *saved = (const struct saved_digest *)in;

    if (!check_is_sequential(&digest->job))
        return 0;
    if (!saved || length != sizeof *saved || !is_state_of(saved, digest->algorithm))
        return FAIL(digest->job.provider, BAD_PARAMETER,
                    "this is no serialized state of %s; initialize the digest that wrote it",
                    digest->job.name);
    restore(&digest->job, saved);
    return 1;
}
