/* The words that a proof is written in. ../README.md explains them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef PROVING
#define REAL(function) real_##function
#else
/* A harness's state has the name that the product gives it, and a stand-in ignores arguments. */
#pragma clang diagnostic ignored "-Weverything"
/* CBMC has these built in, and the linter needs them declared. */
typedef bool __CPROVER_bool;
void __CPROVER_assert(bool condition, const char *text);
void __CPROVER_assume(bool condition);
void *__CPROVER_allocate(size_t size, bool zeroed);
bool __CPROVER_r_ok(const void *start, size_t length);
bool __CPROVER_same_object(const void *a, const void *b);
size_t __CPROVER_POINTER_OFFSET(const void *pointer);
size_t __CPROVER_OBJECT_SIZE(const void *pointer);
#define REAL(function) function
#endif

/* Only `cbmc --cover` knows this function, so the other runs need a body. */
void __CPROVER_cover(__CPROVER_bool condition)
{
}

#define REQUIRE(condition) __CPROVER_assert(condition, #condition)
#define ASSUME(condition) __CPROVER_assume(condition)
#define POSSIBLE(condition) __CPROVER_cover(condition)

/* prove.py reads these three from the harness's text. */
#define FAULT(function, right, wrong) _Static_assert(1, function right wrong)
#define LENGTH_OF(member, length) _Static_assert(length, #member)
#define UNROLL(turns) _Static_assert(turns, "")

/* These make up a loop's contract. */
#define CHANGES(...) __CPROVER_assigns(__VA_ARGS__)
#define ALL_OF(pointer) __CPROVER_object_whole(pointer)
#define KEEPS(condition) __CPROVER_loop_invariant(condition)
#define SHRINKS(measure) __CPROVER_decreases(measure)
#define AT_ENTRY(value) __CPROVER_loop_entry(value)
#define STILL_HAS(pointer, length)                                                                 \
    (SAME_OBJECT(pointer, AT_ENTRY(pointer)) && FITS(pointer, length))

#define FITS(start, length) __CPROVER_r_ok(start, length)
#define SAME_OBJECT(a, b) __CPROVER_same_object(a, b)
#define OFFSET(pointer) ((size_t)__CPROVER_POINTER_OFFSET(pointer))

/* CBMC tries every result of a function whose name starts this way. */
bool nondet_bool(void);
size_t nondet_size(void);
uint64_t nondet_u64(void);

/* No buffer is as long as this, which is all of a program's address space on x86-64. */
#define TOO_LONG ((size_t)1 << 47)

static inline size_t any_length(void)
{
    return nondet_size() & (TOO_LONG - 1);
}

/* The limit is small, and the solver is quicker when it sees that the high bits are zero. */
static inline size_t any_up_to(size_t most)
{
    const size_t value = nondet_size() & UINT16_MAX;
    REQUIRE(most <= UINT16_MAX);
    ASSUME(value <= most);
    return value;
}

/* Its bytes have every value. */
static inline uint8_t *any_bytes(size_t length)
{
    return __CPROVER_allocate(length, false);
}

static inline uint8_t *same_or_other(const uint8_t *in, size_t length)
{
    return nondet_bool() ? (uint8_t *)in : any_bytes(length);
}
