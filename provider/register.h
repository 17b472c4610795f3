/*
 * Turns a table.def into OpenSSL's list of algorithms. OpenSSL does not tell a call which algorithm
 * it means, so each row gets a dispatch table of its own. Each kind's table.c includes this once.
 *
 * A row is ROW(identifier, "NAME", ":ALIAS:ALIAS" or "", fields...). The includer defines:
 *
 *   TABLE        the path of its table.def
 *   ROW_TYPE     a structure of the name and then the fields; a row's is called `identifier`
 *   FIELDS(...)  optional: turns a row's fields into that structure's
 *   ADAPTERS(id) static functions that pass the row `id` to the calls that need to know it
 *   ENTRIES(id)  that row's DISPATCH_ENTRY()s, each with its comma
 *   ALGORITHMS   the name of the list to define
 */
#pragma once

#include "provider/dispatch.h"
#include "provider/provider.h"

#ifndef FIELDS
#define FIELDS(...) __VA_ARGS__
#endif

#define ROW(id, name, aliases, ...)                                                                \
    static const ROW_TYPE id = {name, FIELDS(__VA_ARGS__)};                                        \
    ADAPTERS(id)                                                                                   \
    static const OSSL_DISPATCH id##_calls[] = {ENTRIES(id) DISPATCH_END};
#include TABLE
#undef ROW

const OSSL_ALGORITHM ALGORITHMS[] = {
#define ROW(id, name, aliases, ...) {name aliases, SEINE_PROPERTIES, id##_calls, NULL},
#include TABLE
#undef ROW
    {0},
};
