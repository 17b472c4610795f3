/* Byte order, XOR, comparison and wiping. All of it is constant-time. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* For functions whose constant arguments must fold away in the caller. */
#define ALWAYS_INLINE static inline __attribute__((always_inline, unused))
#define NEVER_INLINE static __attribute__((noinline, unused))
#define NOT_UNROLLED _Pragma("GCC unroll 1")
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Unrolled kernels take minutes to compile under a sanitizer. */
#if defined(SEINE_SANITIZED)
#define UNROLLED
#elif defined(__clang__)
#define UNROLLED _Pragma("clang loop unroll(full)")
#else
#define UNROLLED _Pragma("GCC unroll 64")
#endif

/* These sizes in bytes are here because library/ needs them too. */
enum {
    MAX_BLOCK_BYTES = 128,
    THREEFISH_TWEAK = 16,
};

enum {
    HOST_IS_LITTLE_ENDIAN = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
};

ALWAYS_INLINE size_t min_size(size_t a, size_t b)
{
    return a < b ? a : b;
}

ALWAYS_INLINE uint32_t rotl32(uint32_t x, unsigned bits)
{
    return x << bits | x >> (-bits & 31);
}

ALWAYS_INLINE uint64_t rotl64(uint64_t x, unsigned bits)
{
    return x << bits | x >> (-bits & 63);
}

ALWAYS_INLINE uint32_t load_le32(const uint8_t *in)
{
    uint32_t x;
    memcpy(&x, in, sizeof x);
    return HOST_IS_LITTLE_ENDIAN ? x : __builtin_bswap32(x);
}

ALWAYS_INLINE uint64_t load_le64(const uint8_t *in)
{
    uint64_t x;
    memcpy(&x, in, sizeof x);
    return HOST_IS_LITTLE_ENDIAN ? x : __builtin_bswap64(x);
}

ALWAYS_INLINE void store_le32(uint8_t *out, uint32_t x)
{
    x = HOST_IS_LITTLE_ENDIAN ? x : __builtin_bswap32(x);
    memcpy(out, &x, sizeof x);
}

ALWAYS_INLINE void store_le64(uint8_t *out, uint64_t x)
{
    x = HOST_IS_LITTLE_ENDIAN ? x : __builtin_bswap64(x);
    memcpy(out, &x, sizeof x);
}

ALWAYS_INLINE uint64_t load_be64(const uint8_t *in)
{
    return __builtin_bswap64(load_le64(in));
}

ALWAYS_INLINE void store_be64(uint8_t *out, uint64_t x)
{
    store_le64(out, __builtin_bswap64(x));
}

/* Hides a value from the optimizer, which could otherwise turn a mask into a branch. */
ALWAYS_INLINE uint64_t opaque64(uint64_t x)
{
    __asm__("" : "+r"(x));
    return x;
}

typedef uint8_t bytes16 __attribute__((vector_size(16)));

/* For a cipher's block, where a call to memcpy would cost more than the copy. */
ALWAYS_INLINE void copy_block(uint8_t *out, const uint8_t *in, size_t size)
{
    if (size == 16)
        memcpy(out, in, 16);
    else if (size == 8)
        memcpy(out, in, 8);
    else
        memcpy(out, in, size);
}

/* `out` may equal `a` or `b`. */
ALWAYS_INLINE void xor_bytes(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t length)
{
    size_t i = 0;
    for (; length - i >= sizeof(bytes16); i += sizeof(bytes16)) {
        bytes16 x, y;
        memcpy(&x, a + i, sizeof x);
        memcpy(&y, b + i, sizeof y);
        x ^= y;
        memcpy(out + i, &x, sizeof x);
    }
    if (length - i >= 8) {
        store_le64(out + i, load_le64(a + i) ^ load_le64(b + i));
        i += 8;
    }
    for (; i < length; i++)
        out[i] = a[i] ^ b[i];
}

ALWAYS_INLINE bool secrets_equal(const uint8_t *a, const uint8_t *b, size_t length)
{
    uint64_t difference = 0;
    for (size_t i = 0; i < length; i++)
        difference = opaque64(difference | (a[i] ^ b[i]));
    return difference == 0;
}

/* A memset that the optimizer cannot remove. */
ALWAYS_INLINE void wipe(void *memory, size_t length)
{
    /* For a known length gcc emits `rep stos`, which is slower to start than libc's memset. */
    if (__builtin_constant_p(length) && length > 64)
        __asm__("" : "+r"(length));
    memset(memory, 0, length);
    __asm__ volatile("" : : "r"(memory) : "memory");
}
