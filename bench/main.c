/* The benchmark's command line, and its reports, which are Markdown. */
#include <stdio.h>
#include <string.h>

#include "bench/chart.h"
#include "bench/race.h"

enum {
    MAX_BARS = 32
};

static const char usage[] = "Usage: scripts/bench [--sizes] [--chart FILE.svg] [TEXT]\n"
                            "\n"
                            "  --sizes  show the ratio to the fastest peer at 16 bytes to 1 MiB\n"
                            "  --chart  also draw the main ratios\n"
                            "  TEXT     run only the rows whose names contain it\n"
                            "\n"
                            "SEINE_CPU and SEINE_CONSTANT_TIME choose Seine's kernels.\n";

/* The fastest rival on the same work, or else the first yardstick. */
static struct bar closest_rival(const struct row *row, const struct result *result)
{
    struct bar bar = {row->label, result->rivals[0].label, result->rivals[0].ratio};
    for (size_t i = 1; i < result->rival_count; i++)
        if (result->rivals[i].same_work && result->rivals[i].ratio < bar.ratio)
            bar = (struct bar){row->label, result->rivals[i].label, result->rivals[i].ratio};
    return bar;
}

static size_t report_rows(const char *filter, struct bar *bars)
{
    size_t count = 0;

    puts("| Work | Bytes | Seine | Seine's speed as a multiple of |\n|---|--:|--:|---|");
    for (const struct row *row = rows; row->label; row++) {
        if (!strstr(row->label, filter))
            continue;
        const struct result result = race(row, row->size);
        printf("| %s | %zu | ", row->label, row->size);
        if (row->pattern == NEW_KEYS)
            printf("%.0f ns |", result.nanoseconds);
        else
            printf("%.0f MB/s |", 1000 * (double)row->size / result.nanoseconds);
        for (size_t i = 0; i < result.rival_count; i++)
            printf("%s %s %.2f", i > 0 ? "," : "", result.rivals[i].label, result.rivals[i].ratio);
        puts(" |");
        if (row->in_chart && result.rival_count > 0 && count < MAX_BARS)
            bars[count++] = closest_rival(row, &result);
    }
    return count;
}

static void report_sizes(const char *filter)
{
    static const size_t sizes[] = {16, 64, 256, 1024, 16384, 1048576};

    puts("| Work | 16 B | 64 B | 256 B | 1 KiB | 16 KiB | 1 MiB |\n|---|--:|--:|--:|--:|--:|--:|");
    for (const struct row *row = rows; row->label; row++) {
        if (!row->sweeps || !strstr(row->label, filter))
            continue;
        printf("| %s |", row->label);
        for (size_t i = 0; i < sizeof sizes / sizeof sizes[0]; i++) {
            const struct result result = race(row, sizes[i]);
            const double ratio = closest_rival(row, &result).ratio;
            if (result.rival_count == 0)
                printf(" no peer |");
            else if (ratio >= 1)
                printf(" %.2f |", ratio);
            else
                printf(" %.2f (+%.0f ns) |", ratio, result.nanoseconds * (1 - ratio));
        }
        puts("");
    }
    printf(
        "\nEVP's own cost, on 16 bytes: %.0f ns for a cipher update and %.0f ns for a whole digest "
        "that do nothing; %.0f ns for a message of AES-XTS and %.0f ns for one of AES-GCM.\n",
        evp_cost("NULL", STREAM), evp_cost("NULL-0-DIGEST", MESSAGES),
        evp_cost("AES-128-XTS", MESSAGES), evp_cost("AES-128-GCM", MESSAGES));
}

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
    const char *filter = "", *chart = NULL;
    bool sweep = false;
    char cpu[128], subtitle[256];
    struct bar bars[MAX_BARS];

    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--sizes") == 0) {
            sweep = true;
        } else if (strcmp(argv[i], "--chart") == 0 && i + 1 < argc) {
            chart = argv[++i];
        } else if (argv[i][0] != '-') {
            filter = argv[i];
        } else {
            (void)fputs(usage, stderr);
            return 2;
        }
    }

    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    evp_load();
    read_cpu_name(cpu, sizeof cpu);
    printf("%s\nSeine %s\nOpenSSL %s", cpu, seine_peer.version(), openssl_peer.version());
    for (const struct peer *const *peer = library_peers; *peer; peer++)
        printf(", %s %s", (*peer)->name, (*peer)->version());
    puts("\n");

    if (sweep)
        report_sizes(filter);
    if (sweep && !chart)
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
