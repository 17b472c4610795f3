/* Reading and answering OSSL_PARAMs. Each function returns 1, or 0 with an error raised. */
#pragma once

#include <openssl/core_names.h>
#include <openssl/params.h>

#include "library/include/seine.h"
#include "provider/errors.h"
#include "provider/param_values.h"

/* Borrowed from the caller. `data` is never NULL. */
struct octets {
    const uint8_t *data;
    size_t length;
};

int read_octets(const struct provider *provider, const OSSL_PARAM *param, struct octets *value);
int read_exactly(const struct provider *provider, const OSSL_PARAM *param, uint8_t *value,
                 size_t length);
int read_number(const struct provider *provider, const OSSL_PARAM *param, uint64_t *value,
                uint64_t least, uint64_t most);
int read_size(const struct provider *provider, const OSSL_PARAM *param, size_t *value);

int answer_number(const struct provider *provider, OSSL_PARAM *param, uint64_t value);
/* As a copy or as a pointer, whichever was asked for. */
int answer_octets(const struct provider *provider, OSSL_PARAM *param, const uint8_t *value,
                  size_t length);

/*
 * For a parameter that an algorithm does not take. OpenSSL's custom is to ignore it, but a caller
 * who passes a key, a salt or one of Seine's own expects it to count, so those fail.
 */
int check_ignorable(const struct provider *provider, const OSSL_PARAM *param,
                    const char *algorithm);

/*
 * The same for a MAC or KDF, where any octet string is meant as an input: two labels must not give
 * one key. OpenSSL's own callers pass only names and numbers unasked.
 */
int check_is_no_input(const struct provider *provider, const OSSL_PARAM *param,
                      const char *algorithm);

/*
 * A table of parameters is a macro of ROW(descriptor, meaning), where the descriptor is what
 * OpenSSL is shown and the meaning is a setter or a value. These two split it into parallel arrays.
 */
#define PARAM_DESCRIPTOR(descriptor, meaning) descriptor,
#define PARAM_MEANING(descriptor, meaning) meaning,

typedef int param_setter(void *context, const OSSL_PARAM *param);

struct settable {
    const OSSL_PARAM *list;
    param_setter *const *setters;
};

// clang-format off
#define PARAM_LIST(TABLE) {TABLE(PARAM_DESCRIPTOR) OSSL_PARAM_END}
#define PARAM_VALUES(TABLE) {TABLE(PARAM_MEANING)}
#define SETTABLE(TABLE) {(const OSSL_PARAM[])PARAM_LIST(TABLE), (param_setter *const[])PARAM_VALUES(TABLE)}
// clang-format on

/* Gives each parameter to its setter, or else to `other`, and stops at the first failure. */
int set_params(void *context, const OSSL_PARAM params[], const struct settable *settable,
               param_setter *other);

/* An algorithm's get_params has no provider, so it cannot raise an error. */
int answer_numbers(const struct provider *provider_or_null, OSSL_PARAM params[],
                   const OSSL_PARAM list[], const uint64_t values[]);
