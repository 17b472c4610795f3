/* The results of a script's first play, and the checks on every result. */
#include <openssl/err.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/robustness/fuzz/script.h"

static uint8_t transcript[4 << 20];
static size_t position, recorded;
static bool replaying;

void require(const struct script *script, bool condition, const char *what)
{
    if (condition)
        return;
    (void)fprintf(stderr, "%s, step %zu: it is not true that %s\n", script->algorithm,
                  script->steps, what);
    ERR_print_errors_fp(stderr);
    abort();
}

void transcript_begin(bool is_replay)
{
    replaying = is_replay;
    recorded = position;
    position = 0;
}

void transcript_end(const struct script *script)
{
    require(script, !replaying || position == recorded, "both plays give as many results");
}

void record(const struct script *script, const void *result, size_t length)
{
    require(script, length <= sizeof transcript - position, "the transcript has room");
    if (replaying)
        require(script, memcmp(transcript + position, result, length) == 0,
                "both sets of kernels give the same result");
    else
        memcpy(transcript + position, result, length);
    position += length;
}

bool record_status(const struct script *script, const char *call, int status)
{
    const int reason = ERR_GET_REASON(ERR_peek_error());

    if (status <= 0 && reason == 0)
        (void)fprintf(stderr, "%s failed\n", call);
    require(script, status > 0 || reason != 0, "a failure leaves an error on the queue");
    record(script, &status, sizeof status);
    record(script, &reason, sizeof reason);
    if (reason != 0)
        ERR_clear_error();
    return status > 0;
}

void record_answers(const struct script *script, const OSSL_PARAM *queries)
{
    for (const OSSL_PARAM *p = queries; p->key; p++) {
        record(script, &p->return_size, sizeof p->return_size);
        if (!p->data || !OSSL_PARAM_modified(p))
            continue;
        if (p->data_type == OSSL_PARAM_OCTET_PTR)
            record(script, *(void **)p->data, p->return_size);
        else
            record(script, p->data, p->data_size);
    }
}
