/*
 * Forced into the builds that run AVX-512 code under Bochs or MemorySanitizer, to work round a
 * fault of each. Never part of the module that users get.
 */
#pragma once
#ifndef __ASSEMBLER__

#if defined(__has_feature)
#if __has_feature(memory_sanitizer)
#include <sanitizer/msan_interface.h>
#define CHECKS_SECRETS
#endif
#endif

#ifdef __GFNI__
#include <immintrin.h>

/* Bochs 2.7 inverts every result. The product with zero shows that, and is zero on a real CPU. */
static inline __m512i corrected_affine(__m512i x, __m512i matrix)
{
    volatile __m512i zero = {0};
    __m512i input = x;
#ifdef CHECKS_SECRETS
    /* The sanitizer does not know the instruction, and would report its input as a leak. */
    __msan_unpoison(&input, sizeof input);
#endif
    __m512i result = _mm512_gf2p8affine_epi64_epi8(input, matrix, 0) ^
                     _mm512_gf2p8affine_epi64_epi8(zero, matrix, 0);
#ifdef CHECKS_SECRETS
    __msan_copy_shadow(&result, &x, sizeof x);
#endif
    return result;
}

#undef _mm512_gf2p8affine_epi64_epi8
#define _mm512_gf2p8affine_epi64_epi8(x, matrix, constant) corrected_affine(x, matrix)
#undef _mm256_gf2p8affine_epi64_epi8
#define _mm256_gf2p8affine_epi64_epi8(x, matrix, constant)                                         \
    _mm512_castsi512_si256(                                                                        \
        corrected_affine(_mm512_zextsi256_si512(x), _mm512_zextsi256_si512(matrix)))
#endif

/* Nor does it know ternary logic. The kernels use only the three-way XOR. */
#if defined(CHECKS_SECRETS) && defined(__AVX512F__)
#include <immintrin.h>
#undef _mm512_ternarylogic_epi32
#define _mm512_ternarylogic_epi32(a, b, c, table) TERNARY_##table(a, b, c)
#define TERNARY_0x96(a, b, c) ((a) ^ (b) ^ (c))
#endif

/* The sanitizer would also report every operand of the empty barriers in impl/. */
#if defined(CHECKS_SECRETS) && !defined(__cplusplus)
#define __asm__(...)
#ifdef __SSSE3__ /* elsewhere, `__asm__ volatile` may hold a real instruction */
#pragma clang diagnostic ignored "-Wkeyword-macro"
#pragma clang diagnostic ignored "-Wunused-variable"
#define volatile(...) ("")
#endif
#endif

#endif
