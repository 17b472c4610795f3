#include "provider/kdfs/skein_kdf.h"

#include "provider/skein_job.h"

enum {
    MIN_SALT = 8,
    REPEATED_SALT_BYTES = 16 * 1024,
};

struct kdf {
    struct skein_job job; /* first, for its setters */
    const struct kdf_algorithm *algorithm;
    bool has_secret;
    bool joins_info; /* as in HKDF, several `info` in one call are joined */
    struct owned_bytes salt;
    uint64_t iterations;
};

static void set_up(struct kdf *kdf, const struct provider *provider,
                   const struct kdf_algorithm *algorithm)
{
    const struct skein_shape binary_tree = {1, 1, 255}, sequential = {0};
    kdf->algorithm = algorithm;
    skein_job_init(&kdf->job, provider, algorithm->name, algorithm->state_size,
                   algorithm->kind == FROM_PASSWORD ? binary_tree : sequential);
}

void *kdf_new(const struct provider *provider, const struct kdf_algorithm *algorithm)
{
    struct kdf *kdf = context_new(provider, sizeof *kdf);
    if (kdf)
        set_up(kdf, provider, algorithm);
    return kdf;
}

void kdf_reset(void *context)
{
    struct kdf *kdf = context;
    const struct provider *provider = kdf->job.provider;
    const struct kdf_algorithm *algorithm = kdf->algorithm;

    skein_job_clear(&kdf->job);
    bytes_clear(kdf->job.provider, &kdf->salt);
    wipe(kdf, sizeof *kdf);
    set_up(kdf, provider, algorithm);
}

void kdf_free(void *context)
{
    struct kdf *kdf = context;
    if (kdf) {
        kdf_reset(kdf);
        context_free(kdf->job.provider, kdf, sizeof *kdf);
    }
}

void *kdf_dup(void *context)
{
    const struct kdf *kdf = context;
    struct kdf *copy = context_copy(kdf->job.provider, kdf, sizeof *kdf);
    if (!copy)
        return NULL;
    const int has_salt = bytes_unshare(kdf->job.provider, &copy->salt);
    if (skein_job_unshare(&copy->job) && has_salt)
        return copy;
    kdf_free(copy);
    return NULL;
}

static const char *secret_name(const struct kdf *kdf)
{
    return kdf->algorithm->kind == FROM_PASSWORD ? OSSL_KDF_PARAM_PASSWORD : OSSL_KDF_PARAM_KEY;
}

static int set_secret(void *context, const OSSL_PARAM *param)
{
    struct kdf *kdf = context;
    struct octets secret;
    kdf->has_secret = false;
    if (!read_octets(kdf->job.provider, param, &secret))
        return 0;
    if (secret.length == 0 && kdf->algorithm->kind == FROM_KEY)
        return FAIL(kdf->job.provider, WRONG_KEY_LENGTH, "%s needs a key that is not empty",
                    kdf->job.name);
    skein_job_set_key(&kdf->job, secret.data, secret.length);
    kdf->has_secret = true;
    return 1;
}

static int set_salt(void *context, const OSSL_PARAM *param)
{
    struct kdf *kdf = context;
    struct octets salt;
    bytes_clear(kdf->job.provider, &kdf->salt);
    if (!read_octets(kdf->job.provider, param, &salt))
        return 0;
    if (salt.length < MIN_SALT)
        return FAIL(kdf->job.provider, BAD_PARAMETER, "salt must be at least %d bytes, not %zu",
                    MIN_SALT, salt.length);
    return bytes_set(kdf->job.provider, &kdf->salt, salt.data, salt.length);
}

static int set_iterations(void *context, const OSSL_PARAM *param)
{
    struct kdf *kdf = context;
    return read_number(kdf->job.provider, param, &kdf->iterations, 1, UINT64_MAX);
}

static int set_info(void *context, const OSSL_PARAM *param)
{
    struct kdf *kdf = context;
    const bool append = kdf->joins_info;
    kdf->joins_info = true;
    return skein_job_set_argument(&kdf->job, SKEIN_KEY_ID, param, append);
}

static int check_other_param(void *context, const OSSL_PARAM *param)
{
    const struct kdf *kdf = context;
    const struct skein_job *job = &kdf->job;

    /* Or a second secret would seem to have gone in. */
    if (is_named(param, OSSL_KDF_PARAM_KEY) || is_named(param, OSSL_KDF_PARAM_PASSWORD))
        return FAIL(job->provider, BAD_PARAMETER, "%s does not take %s; set %s", job->name,
                    param->key, secret_name(kdf));
    /* Someone used to HKDF must not believe that a salt went in. */
    if (is_named(param, OSSL_KDF_PARAM_SALT) || is_named(param, OSSL_KDF_PARAM_ITER))
        return FAIL(job->provider, BAD_PARAMETER,
                    "%s does not take %s; use nonce for a salt, or the PBKDF for a password",
                    job->name, param->key);
    return skein_job_check_is_no_shape(job, param) &&
           check_is_no_input(job->provider, param, job->name);
}

#define KEY_SETTABLE(ROW)                                                                          \
    ROW(OSSL_PARAM_octet_string(OSSL_KDF_PARAM_KEY, NULL, 0), set_secret)                          \
    ROW(OSSL_PARAM_octet_string(OSSL_KDF_PARAM_INFO, NULL, 0), set_info)                           \
    SKEIN_COMMON_PARAMS(ROW)                                                                       \
    SKEIN_SHAPE_PARAMS(ROW)
#define PASSWORD_SETTABLE(ROW)                                                                     \
    ROW(OSSL_PARAM_octet_string(OSSL_KDF_PARAM_PASSWORD, NULL, 0), set_secret)                     \
    ROW(OSSL_PARAM_octet_string(OSSL_KDF_PARAM_SALT, NULL, 0), set_salt)                           \
    ROW(OSSL_PARAM_uint64(OSSL_KDF_PARAM_ITER, NULL), set_iterations)                              \
    ROW(OSSL_PARAM_octet_string(OSSL_KDF_PARAM_INFO, NULL, 0), set_info)                           \
    SKEIN_COMMON_PARAMS(ROW)
#define GETTABLE(ROW) ROW(OSSL_PARAM_size_t(OSSL_KDF_PARAM_SIZE, NULL), SIZE_MAX)

static const struct settable settables[] = {
    [FROM_KEY] = SETTABLE(KEY_SETTABLE),
    [FROM_PASSWORD] = SETTABLE(PASSWORD_SETTABLE),
};
static const OSSL_PARAM gettable[] = PARAM_LIST(GETTABLE);

int kdf_set_params(void *context, const OSSL_PARAM params[])
{
    HOLD_DIT();
    struct kdf *kdf = context;
    kdf->joins_info = false;
    return set_params(kdf, params, &settables[kdf->algorithm->kind], check_other_param);
}

const OSSL_PARAM *kdf_settable(const struct kdf_algorithm *algorithm)
{
    return settables[algorithm->kind].list;
}

int kdf_get_params(void *context, OSSL_PARAM params[])
{
    const struct kdf *kdf = context;
    return answer_numbers(kdf->job.provider, params, gettable,
                          (const uint64_t[])PARAM_VALUES(GETTABLE));
}

const OSSL_PARAM *kdf_gettable(UNUSED void *context, UNUSED void *provider)
{
    return gettable;
}

/* Many copies at a time, so that the tree hashes them where they lie. */
static int absorb_repeated_salt(struct kdf *kdf)
{
    const size_t length = kdf->salt.length, fitting = 1 + (REPEATED_SALT_BYTES - 1) / length;
    const size_t copies = kdf->iterations < fitting ? (size_t)kdf->iterations : fitting;
    uint8_t *repeated = context_new(kdf->job.provider, copies * length);
    int ok = 1;

    if (!repeated)
        return 0;
    for (size_t i = 0; i < copies; i++)
        memcpy(repeated + i * length, kdf->salt.data, length);
    for (uint64_t left = kdf->iterations; ok && left > 0;) {
        const size_t now = left < copies ? (size_t)left : copies;
        ok = skein_job_update(&kdf->job, repeated, now * length);
        left -= now;
    }
    context_free(kdf->job.provider, repeated, copies * length);
    return ok;
}

static int check_ready(const struct kdf *kdf, uint64_t length)
{
    const struct provider *provider = kdf->job.provider;

    if (!kdf->has_secret)
        return FAIL(provider, NO_KEY, "set %s", secret_name(kdf));
    if (length == 0 || length > SKEIN_MAX_OUTPUT)
        return FAIL(provider, WRONG_OUTPUT_LENGTH, "derive at least 1 byte, and less than 2^61");
    if (kdf->algorithm->kind == FROM_KEY)
        return 1;
    if (kdf->salt.length == 0 || kdf->iterations == 0)
        return FAIL(provider, MISSING_PARAMETER, "set %s", kdf->iterations ? "salt" : "iter");
    if (kdf->iterations > UINT64_MAX / kdf->salt.length)
        return FAIL(provider, TOO_MUCH_DATA, "iter times the salt's length must be less than 2^64");
    return 1;
}

int kdf_derive(void *context, uint8_t *out, size_t length, const OSSL_PARAM params[])
{
    HOLD_DIT();
    struct kdf *kdf = context;
    if (!kdf_set_params(kdf, params) || !check_ready(kdf, out ? length : 0))
        return 0;

    skein_job_set_output_bits(&kdf->job, 8 * (uint64_t)length);
    const int ok = (kdf->algorithm->kind == FROM_KEY || absorb_repeated_salt(kdf)) &&
                   skein_job_finish(&kdf->job, out, length);
    skein_job_rewind(&kdf->job);
    wipe(&kdf->job.output, sizeof kdf->job.output);
    wipe_stack(MEDIUM_STACK);
    return ok;
}
