/* The settings in Seine's section of openssl.cnf, and their environment variables. */
#pragma once

#include <openssl/core_dispatch.h>

#include "impl/cpu.h"

struct settings {
    cpu_features cpu; /* what the CPU has and the caps allow */
    bool constant_time;
    bool legacy_names;
    /* OpenSSL hides a start-up error, so a bad value is kept here and fails each new context. */
    char problem[200];
};

void settings_read(struct settings *settings, const OSSL_CORE_HANDLE *handle,
                   OSSL_FUNC_core_get_params_fn *get_core_params);

bool settings_are_equal(const struct settings *a, const struct settings *b);

static inline bool settings_are_valid(const struct settings *settings)
{
    return settings->problem[0] == '\0';
}
