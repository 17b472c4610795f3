#include "tests/kernels/level.h"

#include <stdio.h>
#ifdef _WIN32
#include <windows.h>
#else
#include <sys/mman.h>
#endif

cpu_features level_features;
static cpu_features level_allows;
static bool missed_a_kernel;

bool level_choose(int argc, char **argv)
{
    for (const struct cpu_level *level = cpu_levels; argc == 2 && level->name; level++) {
        if (strcmp(level->name, argv[1]) == 0) {
            level_allows = level->allows;
            /* Kernels that are tuned for Intel's cores are just as right on others. */
            level_features = level->allows & (cpu_detect() | CPU_INTEL);
            return true;
        }
    }
    (void)fprintf(stderr, "usage: %s portable|ssse3|avx2|avx512|neon\n", argv[0]);
    return false;
}

bool level_runs(cpu_features needs)
{
    missed_a_kernel |= cpu_has(level_allows, needs) && !cpu_has(level_features, needs);
    return cpu_has(level_features, needs);
}

int level_verdict(int failures)
{
    if (failures == 0 && missed_a_kernel)
        puts("SKIP: this CPU cannot run every kernel of this level");
    return failures > 0 ? 1 : missed_a_kernel ? EXIT_SKIP : 0;
}

#ifdef _WIN32
static uint8_t *reserve_pages(size_t length)
{
    return VirtualAlloc(NULL, length, MEM_RESERVE, PAGE_NOACCESS);
}

static bool open_pages(uint8_t *pages, size_t length)
{
    return VirtualAlloc(pages, length, MEM_COMMIT, PAGE_READWRITE);
}
#else
static uint8_t *reserve_pages(size_t length)
{
    uint8_t *pages = mmap(NULL, length, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

static bool open_pages(uint8_t *pages, size_t length)
{
    return mprotect(pages, length, PROT_READ | PROT_WRITE) == 0;
}
#endif

uint8_t *fenced(size_t index, size_t length, enum placement placement)
{
    /* Buffers and guards alternate. Each is a whole number of pages on any system. */
    static uint8_t *area;
    if (!area) {
        area = reserve_pages((2 * FENCED_BUFFERS + 1) * FENCED_BYTES);
        assert_non_null(area);
        for (size_t i = 0; i < FENCED_BUFFERS; i++)
            assert_true(open_pages(area + (2 * i + 1) * FENCED_BYTES, FENCED_BYTES));
    }
    assert_true(index < FENCED_BUFFERS && length + 64 <= FENCED_BYTES);

    uint8_t *buffer = area + (2 * index + 1) * FENCED_BYTES;
    if (placement == AT_THE_END)
        buffer += FENCED_BYTES - length;
    else if (placement == MISALIGNED)
        buffer += 1 + random_below(63);
    random_fill(buffer, length);
    return buffer;
}
