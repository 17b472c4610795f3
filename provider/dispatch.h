/* The entries of OSSL_DISPATCH tables. */
#pragma once

#include "provider/newer_calls.h"

// clang-format off
/*
 * OpenSSL spells a call in capitals for its number and in lower case for its type. A function of
 * any other type does not compile.
 */
#define DISPATCH_ENTRY(NUMBER, type, function)                                                     \
    {OSSL_FUNC_##NUMBER, (void (*)(void))_Generic(&(function), OSSL_FUNC_##type##_fn *: (function))}
#define DISPATCH_END {0, NULL}
// clang-format on

/* The entry with this number, or the table's end, whose function is NULL. */
static inline const OSSL_DISPATCH *dispatch_find(const OSSL_DISPATCH *table, int number)
{
    while (table->function_id != 0 && table->function_id != number)
        table++;
    return table;
}

/* The call that another's table offers, or NULL. */
#define DISPATCH_FIND(table, NUMBER, type)                                                         \
    OSSL_FUNC_##type(dispatch_find(table, OSSL_FUNC_##NUMBER))
