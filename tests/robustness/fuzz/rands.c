/* Scripts for the random generators: a parent and its child, under a fixed seed. */
#include "tests/robustness/fuzz/script.h"

/* Nothing about time, on which the two plays would differ. */
static const char *const names[] = {"reseed_requests", "state", "strength", "reseed_counter",
                                    "max_request",     "nonce", "cipher",   NULL};

static EVP_RAND_CTX *new_generator(const struct script *script, const char *name,
                                   EVP_RAND_CTX *parent)
{
    EVP_RAND *rand = EVP_RAND_fetch(script->library, name, NULL);
    EVP_RAND_CTX *context = EVP_RAND_CTX_new(rand, parent);
    EVP_RAND_free(rand);
    require(script, context, "a generator starts");
    return context;
}

/* Sometimes too weak, or with too short a seed. */
static EVP_RAND_CTX *new_seed_source(struct script *script)
{
    EVP_RAND_CTX *source = new_generator(script, "TEST-RAND", NULL);
    unsigned strength = choose(script, 16) == 15 ? 128 : 256;
    const size_t length = 64 - choose(script, 40);
    const OSSL_PARAM params[] = {
        OSSL_PARAM_uint(OSSL_RAND_PARAM_STRENGTH, &strength),
        OSSL_PARAM_octet_string(OSSL_RAND_PARAM_TEST_ENTROPY, choose_bytes(script, length), length),
        OSSL_PARAM_END,
    };
    require(script, EVP_RAND_instantiate(source, 0, 0, NULL, 0, params), "the seed source starts");
    return source;
}

static void play_step(struct script *script, EVP_RAND_CTX *context)
{
    const unsigned call = choose(script, 10), strength = 2 * choose(script, 140);
    const int fresh = choose(script, 4) == 3;
    const size_t extra_length = choose_length(script, MAX_TEXT);
    const uint8_t *extra = extra_length ? choose_bytes(script, extra_length) : NULL;

    if (call == 0) {
        record_status(script, "instantiate",
                      EVP_RAND_instantiate(context, strength, fresh, extra, extra_length,
                                           choose_params(script, names)));
    } else if (call < 5) {
        const size_t length = choose_length(script, call == 4 ? 20 * MAX_TEXT : MAX_TEXT);
        uint8_t *out = blank_buffer(script, length);
        if (record_status(
                script, "generate",
                EVP_RAND_generate(context, out, length, strength, fresh, extra, extra_length)))
            record(script, out, length);
    } else if (call == 5) {
        const size_t length = choose_length(script, MAX_TEXT);
        record_status(script, "reseed",
                      EVP_RAND_reseed(context, fresh, choose_bytes(script, length), length, extra,
                                      extra_length));
    } else if (call == 6) {
        require(script, EVP_RAND_uninstantiate(context) && EVP_RAND_verify_zeroization(context),
                "uninstantiating wipes the state");
    } else if (call == 7) {
        record_status(script, "set",
                      EVP_RAND_CTX_set_params(context, choose_params(script, names)));
    } else if (call == 8) {
        OSSL_PARAM *queries = choose_queries(script, names);
        if (record_status(script, "get", EVP_RAND_CTX_get_params(context, queries)))
            record_answers(script, queries);
    } else {
        record_status(script, "enable locking", EVP_RAND_enable_locking(context));
    }
}

void play_rand(struct script *script)
{
    EVP_RAND_CTX *source = new_seed_source(script);
    EVP_RAND_CTX *parent = new_generator(script, script->algorithm, source);
    EVP_RAND_CTX *child = new_generator(script, script->algorithm, parent);

    while (next_step(script))
        play_step(script, choose(script, 2) ? parent : child);
    EVP_RAND_CTX_free(child);
    EVP_RAND_CTX_free(parent);
    EVP_RAND_CTX_free(source);
}
