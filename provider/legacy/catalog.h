/*
 * A catalog is every cipher and digest, fetched from a private instance of Seine that is never
 * freed, so that the old name table outlives whatever loaded the module. Callers take turns.
 */
#pragma once

#include "provider/legacy/report.h"

struct catalog;

/* The catalog that has the settings of `model`, made on first use. NULL if memory runs out. */
struct catalog *catalog_for(const struct provider *model,
                            OSSL_FUNC_provider_get_params_fn *get_params);

struct report catalog_enter(struct catalog *catalog);

/* Takes the names out again. What a program has found under them stays valid. */
void catalog_withdraw(const struct catalog *catalog);
