/* The entries of OSSL_DISPATCH tables. */
#pragma once

#include <openssl/core_dispatch.h>
#include <openssl/opensslv.h>

// clang-format off
/*
 * OpenSSL spells a call in capitals for its number and in lower case for its type. A function of
 * any other type does not compile.
 */
#define DISPATCH_ENTRY(NUMBER, type, function)                                                     \
    {OSSL_FUNC_##NUMBER, (void (*)(void))_Generic(&(function), OSSL_FUNC_##type##_fn *: (function))}
#define DISPATCH_END {0, NULL}
// clang-format on

/* These wrap entries, with their commas, for calls that older hosts do not have. */
#if OPENSSL_VERSION_PREREQ(3, 3)
#define SINCE_3_3(...) __VA_ARGS__
#else
#define SINCE_3_3(...)
#endif
#if OPENSSL_VERSION_PREREQ(3, 5)
#define SINCE_3_5(...) __VA_ARGS__
#else
#define SINCE_3_5(...)
#endif
#if OPENSSL_VERSION_PREREQ(4, 0)
#define SINCE_4_0(...) __VA_ARGS__
#else
#define SINCE_4_0(...)
#endif
