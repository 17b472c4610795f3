/* legacy-names changes the whole process, so each run takes one case by name. */
#include "tests/apps/legacy/support.h"

int main(int argc, char **argv)
{
    const struct CMUnitTest *const groups[] = {table_cases, startup_cases, fips_cases, host_cases};
    for (size_t i = 0; argc == 2 && i < sizeof groups / sizeof groups[0]; i++) {
        for (const struct CMUnitTest *one = groups[i]; one->name; one++) {
            if (strcmp(argv[1], one->name) == 0) {
                const struct CMUnitTest chosen[] = {*one};
                return cmocka_run_group_tests(chosen, NULL, NULL);
            }
        }
    }
    (void)fprintf(stderr, "usage: %s CASE\n", argv[0]);
    return 2;
}
