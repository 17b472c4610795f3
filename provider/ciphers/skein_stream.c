/* Skein as a stream cipher (section 4.10 of its paper), with the IV as its nonce. */
#include "provider/ciphers/buffers.h"

enum {
    MIN_KEY = 16,
    MAX_KEY = 128,
    MAX_IV = 128,
};

static void set_defaults(struct cipher *cipher)
{
    const struct cipher_algorithm *algorithm = cipher->algorithm;
    skein_job_init(&cipher->skein.job, cipher->provider, algorithm->name,
                   primitive_block_size(algorithm), (struct skein_shape){0});
    skein_job_set_output_bits(&cipher->skein.job, SKEIN_ENDLESS);
}

static int set_key(struct cipher *cipher, UNUSED size_t index, const uint8_t *key, size_t length)
{
    skein_job_set_key(&cipher->skein.job, key, length);
    return 1;
}

static int check_iv_length(const struct cipher *cipher, size_t length)
{
    return cipher_check_iv_range(cipher, length, 0, MAX_IV) &&
           skein_job_check_early(&cipher->skein.job, OSSL_CIPHER_PARAM_IVLEN);
}

static void rewind_stream(struct cipher *cipher, UNUSED struct news news)
{
    skein_job_rewind(&cipher->skein.job);
    cipher->skein.offset = 0;
}

static int update(struct cipher *cipher, const struct transfer *transfer)
{
    struct skein_stream_state *state = &cipher->skein;
    struct skein_job *job = &state->job;

    if (transfer->length == 0)
        return 1;
    if (transfer->length > SKEIN_MAX_OUTPUT - state->offset)
        return FAIL(cipher->provider, TOO_MUCH_DATA,
                    "the stream ends before 2^61 bytes; use another IV");
    if (!cipher_check_iv(cipher) || !check_buffers(cipher, transfer))
        return 0;
    if (job->phase == SKEIN_WAITING)
        skein_job_open_stream(job, cipher->iv, cipher->iv_length);
    if (job->output.position != state->offset)
        skein_output_seek(&job->output, job->plan, state->offset);
    skein_output_read(&job->output, job->plan, transfer->out, transfer->in, transfer->length);
    state->offset += transfer->length;
    *transfer->written = transfer->length;
    return 1;
}

static int get_param(struct cipher *cipher, OSSL_PARAM *param)
{
    if (is_named(param, PARAM_OFFSET))
        return answer_number(cipher->provider, param, cipher->skein.offset);
    return cipher_get_common_param(cipher, param);
}

static int set_param(struct cipher *cipher, const OSSL_PARAM *param)
{
    if (is_named(param, PARAM_OFFSET))
        return read_number(cipher->provider, param, &cipher->skein.offset, 0, SKEIN_MAX_OUTPUT);
    if (is_named(param, PARAM_CUSTOM))
        return skein_job_set_argument(&cipher->skein.job, SKEIN_CUSTOM, param, false);
    return cipher_set_common_param(cipher, param);
}

const struct mode skein_stream_mode = {
    .set_defaults = set_defaults,
    .check_iv_length = check_iv_length,
    .rewind = rewind_stream,
    .update = update,
    .get_param = get_param,
    .set_param = set_param,
};

#define SKEIN .least_key = MIN_KEY, .most_key = MAX_KEY, .set_key = set_key

const struct primitive skein256_primitive = {SKEIN, .id = THREEFISH_256};
const struct primitive skein512_primitive = {SKEIN, .id = THREEFISH_512};
const struct primitive skein1024_primitive = {SKEIN, .id = THREEFISH_1024};
