/* The benchmark's command line. */
#include <stdio.h>
#include <string.h>

#include "bench/contenders.h"
#include "bench/race.h"
#include "bench/reports.h"

static const char usage[] =
    "Usage: scripts/bench [--sizes] [--levels] [--chart FILE.svg] [TEXT]\n"
    "       scripts/bench --against MODULE [TEXT]\n"
    "       scripts/bench --python\n"
    "       scripts/bench --commands [TURNS [peers|backups]]\n"
    "\n"
    "  --sizes     show the ratio to the fastest peer at 16 bytes to 1 MiB\n"
    "  --levels    race the kernel levels against each other at 16 bytes to 16 KiB\n"
    "  --chart     also draw the main ratios\n"
    "  TEXT        run only the rows whose names contain it\n"
    "  --against   race this build against another build's seine.so\n"
    "  --python    race the Python package against EVP from C, and against other packages\n"
    "  --commands  race the seine command against other programs, on 1 GiB\n"
    "\n"
    "SEINE_CPU and SEINE_CONSTANT_TIME choose Seine's kernels.\n";

static void read_cpu_name(char *name, size_t size)
{
    FILE *file = fopen("/proc/cpuinfo", "r");
    char line[256];

    (void)snprintf(name, size, "unknown CPU");
    while (file && fgets(line, sizeof line, file)) {
        const char *value = strstr(line, ": ");
        if (value && strncmp(line, "model name", 10) == 0)
            (void)snprintf(name, size, "%.*s", (int)strcspn(value + 2, "\n"), value + 2);
    }
    if (file)
        (void)fclose(file);
}

int main(int argc, char **argv)
{
    const char *filter = "", *chart = NULL, *other_module = NULL;
    bool sweep = false, levels = false;
    char cpu[128], subtitle[256];
    struct bar bars[MAX_BARS];

    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--sizes") == 0) {
            sweep = true;
        } else if (strcmp(argv[i], "--levels") == 0) {
            levels = true;
        } else if (strcmp(argv[i], "--chart") == 0 && i + 1 < argc) {
            chart = argv[++i];
        } else if (strcmp(argv[i], "--against") == 0 && i + 1 < argc) {
            other_module = argv[++i];
        } else if (argv[i][0] != '-') {
            filter = argv[i];
        } else {
            (void)fputs(usage, stderr);
            return 2;
        }
    }

    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    evp_load();
    race_watch(&probe_peer);
    read_cpu_name(cpu, sizeof cpu);
    printf("%s\nSeine %s\nOpenSSL %s", cpu, seine_peer.version(), openssl_peer.version());
    for (const struct peer *const *peer = library_peers; *peer; peer++)
        printf(", %s %s", (*peer)->name, (*peer)->version());
    puts("\n");

    if (other_module) {
        evp_load_other(other_module);
        report_gains(filter);
    }
    if (sweep)
        report_sizes(filter);
    if (levels)
        report_levels(filter);
    if ((sweep || levels || other_module) && !chart)
        return 0;
    const size_t count = report_rows(filter, bars);
    const char *kernels = strstr(seine_peer.version(), "Twofish ") + strlen("Twofish ");
    (void)snprintf(subtitle, sizeof subtitle,
                   "Through EVP, 16 KiB at a time or one block under a new key; %s, %.*s kernels",
                   cpu, (int)strcspn(kernels, "+,"), kernels);
    if (chart && !chart_write(chart, subtitle, bars, count))
        peer_fail("writing the chart");
    return 0;
}
