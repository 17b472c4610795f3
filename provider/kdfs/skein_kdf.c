/* Skein's KDF and PBKDF (sections 4.7 and 4.8 of its paper). They differ only in the message. */
#include "provider/skein_job.h"

enum {
    MIN_SALT = 8,
    REPEATED_SALT_BYTES = 8192,
};

struct kdf_algorithm {
    const char *name;
    size_t state_size;
    bool takes_password;
};

struct kdf {
    const struct kdf_algorithm *algorithm;
    struct skein_job job;
    bool has_secret;
    struct owned_bytes salt;
    uint64_t iterations;
};

static void set_up(struct kdf *kdf, const struct provider *provider,
                   const struct kdf_algorithm *algorithm)
{
    const struct skein_shape binary_tree = {1, 1, 255}, sequential = {0};
    kdf->algorithm = algorithm;
    skein_job_init(&kdf->job, provider, algorithm->name, algorithm->state_size,
                   algorithm->takes_password ? binary_tree : sequential);
}

static void *kdf_new(const struct provider *provider, const struct kdf_algorithm *algorithm)
{
    struct kdf *kdf = context_new(provider, sizeof *kdf);
    if (kdf)
        set_up(kdf, provider, algorithm);
    return kdf;
}

static void kdf_reset(void *context)
{
    struct kdf *kdf = context;
    const struct provider *provider = kdf->job.provider;
    const struct kdf_algorithm *algorithm = kdf->algorithm;

    skein_job_clear(&kdf->job);
    bytes_clear(&kdf->salt);
    wipe(kdf, sizeof *kdf);
    set_up(kdf, provider, algorithm);
}

static void kdf_free(void *context)
{
    if (context) {
        kdf_reset(context);
        context_free(context, sizeof(struct kdf));
    }
}

static void *kdf_dup(void *context)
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
    return kdf->algorithm->takes_password ? OSSL_KDF_PARAM_PASSWORD : OSSL_KDF_PARAM_KEY;
}

static int set_secret(struct kdf *kdf, const OSSL_PARAM *param)
{
    struct octets secret;
    kdf->has_secret = false;
    if (!read_octets(kdf->job.provider, param, &secret))
        return 0;
    if (secret.length == 0 && !kdf->algorithm->takes_password)
        return FAIL(kdf->job.provider, WRONG_KEY_LENGTH, "%s needs a key that is not empty",
                    kdf->job.name);
    skein_job_set_key(&kdf->job, secret.data, secret.length);
    kdf->has_secret = true;
    return 1;
}

static int set_salt(struct kdf *kdf, const OSSL_PARAM *param)
{
    struct octets salt;
    bytes_clear(&kdf->salt);
    if (!read_octets(kdf->job.provider, param, &salt))
        return 0;
    if (salt.length < MIN_SALT)
        return FAIL(kdf->job.provider, BAD_PARAMETER, "salt must be at least %d bytes, not %zu",
                    MIN_SALT, salt.length);
    return bytes_set(kdf->job.provider, &kdf->salt, salt.data, salt.length);
}

static int set_param(struct kdf *kdf, const OSSL_PARAM *param)
{
    const struct provider *provider = kdf->job.provider;
    const bool is_salt = is_named(param, OSSL_KDF_PARAM_SALT);

    if (is_named(param, secret_name(kdf)))
        return set_secret(kdf, param);
    /* Or a second secret would seem to have gone in. */
    if (is_named(param, OSSL_KDF_PARAM_KEY) || is_named(param, OSSL_KDF_PARAM_PASSWORD))
        return FAIL(provider, BAD_PARAMETER, "%s does not take %s; set %s", kdf->job.name,
                    param->key, secret_name(kdf));
    if (!is_salt && !is_named(param, OSSL_KDF_PARAM_ITER))
        return is_named(param, PARAM_FINAL_BITS) ? pass_over(provider, param, kdf->job.name)
                                                 : skein_job_set_param(&kdf->job, param);
    /* Someone used to HKDF must not believe that a salt went in. */
    if (!kdf->algorithm->takes_password)
        return FAIL(provider, BAD_PARAMETER,
                    "%s does not take %s; use nonce for a salt, or the PBKDF for a password",
                    kdf->job.name, param->key);
    return is_salt ? set_salt(kdf, param)
                   : read_number(provider, param, &kdf->iterations, 1, UINT64_MAX);
}

static int kdf_set_params(void *context, const OSSL_PARAM params[])
{
    struct kdf *kdf = context;
    bool has_info = false;

    for (const OSSL_PARAM *p = params; p && p->key; p++) {
        /* As in HKDF, several `info` in one call are joined. */
        const bool is_info = is_named(p, OSSL_KDF_PARAM_INFO);
        if (is_info ? !skein_job_set_argument(&kdf->job, SKEIN_KEY_ID, p, has_info)
                    : !set_param(kdf, p))
            return 0;
        has_info |= is_info;
    }
    return 1;
}

static int absorb_repeated_salt(struct kdf *kdf)
{
    const size_t length = kdf->salt.length;
    uint8_t repeated[REPEATED_SALT_BYTES];
    const size_t copies = length > sizeof repeated ? 1 : sizeof repeated / length;
    const uint8_t *source = copies > 1 ? repeated : kdf->salt.data;

    for (size_t i = 0; copies > 1 && i < copies; i++)
        memcpy(repeated + i * length, kdf->salt.data, length);
    for (uint64_t left = kdf->iterations; left > 0;) {
        const size_t now = left < copies ? (size_t)left : copies;
        if (!skein_job_update(&kdf->job, source, now * length))
            return 0;
        left -= now;
    }
    return 1;
}

static int check_ready(const struct kdf *kdf, uint64_t length)
{
    const struct provider *provider = kdf->job.provider;

    if (!kdf->has_secret)
        return FAIL(provider, NO_KEY, "set %s", secret_name(kdf));
    if (length == 0 || length > SKEIN_MAX_OUTPUT)
        return FAIL(provider, WRONG_OUTPUT_LENGTH, "derive at least 1 byte, and less than 2^61");
    if (!kdf->algorithm->takes_password)
        return 1;
    if (kdf->salt.length == 0 || kdf->iterations == 0)
        return FAIL(provider, MISSING_PARAMETER, "set %s", kdf->iterations ? "salt" : "iter");
    if (kdf->iterations > UINT64_MAX / kdf->salt.length)
        return FAIL(provider, TOO_MUCH_DATA, "iter times the salt's length must be less than 2^64");
    return 1;
}

static int kdf_derive(void *context, uint8_t *out, size_t length, const OSSL_PARAM params[])
{
    struct kdf *kdf = context;
    if (!kdf_set_params(kdf, params) || !check_ready(kdf, out ? length : 0))
        return 0;

    skein_job_set_output_bits(&kdf->job, 8 * (uint64_t)length);
    const int ok = (!kdf->algorithm->takes_password || absorb_repeated_salt(kdf)) &&
                   skein_job_finish(&kdf->job, out, length);
    skein_job_rewind(&kdf->job);
    wipe(&kdf->job.output, sizeof kdf->job.output);
    return ok;
}

static int kdf_get_params(void *context, OSSL_PARAM params[])
{
    const struct kdf *kdf = context;
    const struct constant any_size = {OSSL_KDF_PARAM_SIZE, SIZE_MAX};
    return answer_constants(kdf->job.provider, params, &any_size, 1);
}

static const OSSL_PARAM *kdf_gettable(UNUSED void *context, UNUSED void *provider)
{
    static const OSSL_PARAM list[] = {OSSL_PARAM_size_t(OSSL_KDF_PARAM_SIZE, NULL), OSSL_PARAM_END};
    return list;
}

static const OSSL_PARAM *key_settable(UNUSED void *context, UNUSED void *provider)
{
    static const OSSL_PARAM list[] = {
        OSSL_PARAM_octet_string(OSSL_KDF_PARAM_KEY, NULL, 0),
        OSSL_PARAM_octet_string(OSSL_KDF_PARAM_INFO, NULL, 0),
        SKEIN_ARGUMENT_PARAMS,
        SKEIN_TREE_PARAMS,
        OSSL_PARAM_END,
    };
    return list;
}

static const OSSL_PARAM *password_settable(UNUSED void *context, UNUSED void *provider)
{
    static const OSSL_PARAM list[] = {
        OSSL_PARAM_octet_string(OSSL_KDF_PARAM_PASSWORD, NULL, 0),
        OSSL_PARAM_octet_string(OSSL_KDF_PARAM_SALT, NULL, 0),
        OSSL_PARAM_uint64(OSSL_KDF_PARAM_ITER, NULL),
        SKEIN_ARGUMENT_PARAMS,
        OSSL_PARAM_END,
    };
    return list;
}

// clang-format off
#define DEFINE_KDF(id, settable, ...)                                                              \
    static const struct kdf_algorithm id##_row = {__VA_ARGS__};                                    \
    static void *id##_new(void *provider) { return kdf_new(provider, &id##_row); }                 \
    static const OSSL_DISPATCH id[] = {                                                            \
        DISPATCH(KDF_NEWCTX, id##_new),                                                            \
        DISPATCH(KDF_FREECTX, kdf_free),                                                           \
        DISPATCH(KDF_DUPCTX, kdf_dup),                                                             \
        DISPATCH(KDF_RESET, kdf_reset),                                                            \
        DISPATCH(KDF_DERIVE, kdf_derive),                                                          \
        DISPATCH(KDF_GET_CTX_PARAMS, kdf_get_params),                                              \
        DISPATCH(KDF_SET_CTX_PARAMS, kdf_set_params),                                              \
        DISPATCH(KDF_GETTABLE_CTX_PARAMS, kdf_gettable),                                           \
        DISPATCH(KDF_SETTABLE_CTX_PARAMS, settable),                                               \
        END_OF_DISPATCH,                                                                           \
    }
// clang-format on

DEFINE_KDF(skein256_kdf, key_settable, "SKEIN-256-KDF", 32, false);
DEFINE_KDF(skein512_kdf, key_settable, "SKEIN-512-KDF", 64, false);
DEFINE_KDF(skein1024_kdf, key_settable, "SKEIN-1024-KDF", 128, false);
DEFINE_KDF(skein256_pbkdf, password_settable, "SKEIN-256-PBKDF", 32, true);
DEFINE_KDF(skein512_pbkdf, password_settable, "SKEIN-512-PBKDF", 64, true);
DEFINE_KDF(skein1024_pbkdf, password_settable, "SKEIN-1024-PBKDF", 128, true);

const OSSL_ALGORITHM kdf_algorithms[] = {
    {"SKEIN-256-KDF", SEINE_PROPERTIES, skein256_kdf, NULL},
    {"SKEIN-512-KDF", SEINE_PROPERTIES, skein512_kdf, NULL},
    {"SKEIN-1024-KDF", SEINE_PROPERTIES, skein1024_kdf, NULL},
    {"SKEIN-256-PBKDF", SEINE_PROPERTIES, skein256_pbkdf, NULL},
    {"SKEIN-512-PBKDF", SEINE_PROPERTIES, skein512_pbkdf, NULL},
    {"SKEIN-1024-PBKDF", SEINE_PROPERTIES, skein1024_pbkdf, NULL},
    {0},
};
