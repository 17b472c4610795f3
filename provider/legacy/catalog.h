/*
 * A catalog is every cipher and digest, fetched from a private instance of Seine that is never
 * freed, so that the old name table outlives whatever loaded the module. Callers take turns.
 */
#pragma once

#include "provider/provider.h"

struct catalog;

/* Enters a catalog that has the settings of `model`. Returns NULL, entering nothing, on failure. */
struct catalog *catalog_enter(const struct provider *model);

/* Takes the names out again. What a program has found under them stays valid. */
void catalog_withdraw(struct catalog *catalog);
