#include "tests/kernels/level.h"

#include <stdio.h>
#include <sys/mman.h>

cpu_features level_features;
static cpu_features level_allows;
static bool missed_a_kernel;

bool level_choose(int argc, char **argv)
{
    for (const struct cpu_level *level = cpu_levels; argc == 2 && level->name; level++) {
        if (strcmp(level->name, argv[1]) == 0) {
            level_allows = level->allows;
            level_features = level->allows & cpu_detect();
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

uint8_t *fenced(size_t index, size_t length, enum placement placement)
{
    /* Buffers and guards alternate. Each is a whole number of pages on any system. */
    static uint8_t *area;
    if (!area) {
        area = mmap(NULL, (2 * FENCED_BUFFERS + 1) * FENCED_BYTES, PROT_NONE,
                    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        assert_ptr_not_equal(area, MAP_FAILED);
        for (size_t i = 0; i < FENCED_BUFFERS; i++)
            assert_int_equal(
                mprotect(area + (2 * i + 1) * FENCED_BYTES, FENCED_BYTES, PROT_READ | PROT_WRITE),
                0);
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
