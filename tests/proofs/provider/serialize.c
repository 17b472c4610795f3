/* A digest's stored state, which may hold any bytes when it is loaded. */
#include "tests/proofs/model/errors.h"
#include "tests/proofs/model/skein.h"

#include "provider/digests/serialize.c"

static struct digest digest;
ARRAYS_OF(digest, ARRAY(digest.job.message.buffer));
FAULT("restore", "(position - 1) % size", "(position - 1) % SKEIN_MAX_BYTES");

int instead_of_strncmp(const char *a, const char *b, size_t length)
{
    touches(a, length);
    return (int)nondet_size();
}

void skein_output_seek(struct skein_output *output, const struct skein_plan *plan,
                       uint64_t position)
{
}

/* A digest's name fits in its field. */
size_t instead_of_strlen(const char *text)
{
    return any_up_to(sizeof((struct saved_digest *)NULL)->name);
}

int skein_job_begin(struct skein_job *job)
{
    return nondet_bool();
}

int main(void)
{
    static struct digest_algorithm algorithm;
    const struct skein_job *job = &digest.job;
    const size_t length = any_length();
    struct saved_digest stored;
    const uint8_t *in = length == sizeof stored ? (uint8_t *)&stored : NULL;

    use_any_skein();
    digest.algorithm = &algorithm;
    digest.job.plan = &plan;
    digest.job.name = (const char *)any_bytes(sizeof stored.name);
    if (nondet_bool()) {
        size_t room = length;
        ASSUME(job->phase == SKEIN_READING || job->message.buffered <= BLOCK);
        POSSIBLE(digest_serialize(&digest, any_bytes(room), &room));
    } else if (digest_deserialize(&digest, in ? in : any_bytes(length), length)) {
        REQUIRE(job->final_bits < 8 &&
                (job->phase == SKEIN_READING || job->message.buffered <= BLOCK));
        POSSIBLE(job->phase == SKEIN_ABSORBING && job->message.buffered == BLOCK);
    }
}
