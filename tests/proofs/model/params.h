/* Stands in for the readers of parameters, which provider/params.c proves. */
#pragma once

#include "tests/proofs/model/errors.h"
#include "tests/proofs/model/memory.h"

#include "provider/params.h"

/* Only the stand-ins below may follow its pointers. */
static inline OSSL_PARAM *any_param(void)
{
    static OSSL_PARAM param;
    return &param;
}

int read_octets(const struct provider *provider, const OSSL_PARAM *param, struct octets *value)
{
    if (nondet_bool() || param->data_size >= TOO_LONG)
        return 0;
    *value = (struct octets){any_bytes(param->data_size), param->data_size};
    return 1;
}

int read_number(const struct provider *provider, const OSSL_PARAM *param, uint64_t *value,
                uint64_t least, uint64_t most)
{
    const uint64_t given = nondet_u64();

    if (given < least || given > most || nondet_bool())
        return 0;
    *value = given;
    return 1;
}

int read_size(const struct provider *provider, const OSSL_PARAM *param, size_t *value)
{
    *value = nondet_size();
    return nondet_bool();
}

int answer_number(const struct provider *provider, OSSL_PARAM *param, uint64_t value)
{
    return nondet_bool();
}

int answer_octets(const struct provider *provider, OSSL_PARAM *param, const uint8_t *value,
                  size_t length)
{
    REQUIRE(value != NULL);
    touches(value, length);
    return nondet_bool();
}
