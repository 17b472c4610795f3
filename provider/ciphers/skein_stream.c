/* Skein as a stream cipher (section 4.10 of its paper), with the IV as its nonce. */
#include "provider/ciphers/buffers.h"
#include "provider/ciphers/usage.h"
#include "provider/skein_job.h"

enum {
    MIN_KEY = 16,
    MAX_KEY = MAX_BLOCK_BYTES,
    MAX_IV = MAX_BLOCK_BYTES,
};

struct skein_stream_state {
    struct skein_job job;
    uint64_t offset;
};

static struct skein_stream_state *state_of(const struct cipher *cipher)
{
    return cipher->state;
}

static void set_defaults(struct cipher *cipher)
{
    const struct cipher_algorithm *algorithm = cipher->algorithm;
    skein_job_init(&state_of(cipher)->job, cipher->provider, algorithm->name,
                   primitive_block_size(algorithm), (struct skein_shape){0});
    skein_job_set_output_bits(&state_of(cipher)->job, SKEIN_ENDLESS);
}

static int unshare_job(struct cipher *cipher)
{
    return skein_job_unshare(&state_of(cipher)->job);
}

static void clear_job(struct cipher *cipher)
{
    skein_job_clear(&state_of(cipher)->job);
}

static int set_key(struct cipher *cipher, UNUSED size_t index, const uint8_t *key, size_t length)
{
    skein_job_set_key(&state_of(cipher)->job, key, length);
    return 1;
}

static int check_iv_length(const struct cipher *cipher, size_t length)
{
    return cipher_check_iv_range(cipher, length, 0, MAX_IV) &&
           skein_job_check_early(&state_of(cipher)->job, OSSL_CIPHER_PARAM_IVLEN);
}

static int before_init(struct cipher *cipher, UNUSED struct changes changes)
{
    skein_job_rewind(&state_of(cipher)->job);
    state_of(cipher)->offset = 0;
    return 1;
}

static int update(struct cipher *cipher, const struct buffers *buffers)
{
    struct skein_stream_state *state = state_of(cipher);
    struct skein_job *job = &state->job;

    if (buffers->length == 0)
        return 1;
    if (buffers->length > SKEIN_MAX_OUTPUT - state->offset)
        return FAIL(cipher->provider, TOO_MUCH_DATA,
                    "the stream ends before 2^61 bytes; use another IV");
    if (!cipher_check_iv(cipher) || !check_buffers(cipher, buffers) || !spend_keystream(cipher))
        return 0;
    if (job->phase == SKEIN_WAITING)
        skein_job_open_stream(job, cipher->iv, cipher->iv_length);
    if (job->output.position != state->offset)
        skein_output_seek(&job->output, job->plan, state->offset);
    skein_output_read(&job->output, job->plan, buffers->out, buffers->in, buffers->length);
    state->offset += buffers->length;
    *buffers->written = buffers->length;
    return 1;
}

static int get_offset(struct cipher *cipher, OSSL_PARAM *param)
{
    return answer_number(cipher->provider, param, state_of(cipher)->offset);
}

static int set_offset(struct cipher *cipher, const OSSL_PARAM *param)
{
    if (!read_number(cipher->provider, param, &state_of(cipher)->offset, 0, SKEIN_MAX_OUTPUT))
        return 0;
    /* The caller has chosen the position, but only until the next init returns to zero. */
    if (cipher->keystream == KEYSTREAM_REWOUND)
        cipher->keystream = KEYSTREAM_USED;
    return 1;
}

static int set_custom(struct cipher *cipher, const OSSL_PARAM *param)
{
    if (!skein_job_set_argument(&state_of(cipher)->job, SKEIN_CUSTOM, param, false))
        return 0;
    cipher->keystream = KEYSTREAM_FRESH;
    return 1;
}

static const struct cipher_param params[] = {
    {OSSL_PARAM_uint64(SEINE_PARAM_OFFSET, NULL), get_offset, set_offset},
    {OSSL_PARAM_octet_string(SEINE_PARAM_CUSTOM, NULL, 0), .set = set_custom},
    {.listing = OSSL_PARAM_END},
};

const struct mode skein_stream_mode = {
    .longest_text = SKEIN_MAX_OUTPUT,
    .state_size = sizeof(struct skein_stream_state),
    .set_defaults = set_defaults,
    .unshare = unshare_job,
    .clear = clear_job,
    .before_init = before_init,
    .check_iv_length = check_iv_length,
    .update = update,
    .params = params,
};

#define SKEIN .least_key = MIN_KEY, .most_key = MAX_KEY, .set_key = set_key

const struct primitive skein256_primitive = {SKEIN, .id = THREEFISH_256};
const struct primitive skein512_primitive = {SKEIN, .id = THREEFISH_512};
const struct primitive skein1024_primitive = {SKEIN, .id = THREEFISH_1024};
