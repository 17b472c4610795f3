#include "bench/reports.h"

#include <stdio.h>

#include "bench/rows.h"
#include "impl/bytes.h"
#include "impl/cpu.h"

/* A level loses if it takes this many times as long as the one below, and this much longer. */
static const double NOISE_FACTOR = 1.05, NOISE_NANOSECONDS = 4;

static size_t unsteady;

static const char *mark_of(const struct result *result)
{
    unsteady += !result->is_steady;
    return result->is_steady ? "" : " (?)";
}

static void explain_marks(void)
{
    if (unsteady > 0)
        puts("\n(?) Still unsteady after every repeat. Do not rely on it.");
    unsteady = 0;
}

/* The fastest rival on the same work, or else the first yardstick. NULL if there is neither. */
static const struct standing *closest_rival(const struct result *result)
{
    const struct standing *closest = result->count > 1 ? &result->standings[1] : NULL;
    for (size_t i = 2; i < result->count; i++)
        if (result->standings[i].same_work && result->standings[i].ratio < closest->ratio)
            closest = &result->standings[i];
    return closest;
}

size_t report_rows(const char *filter, struct bar bars[MAX_BARS])
{
    size_t count = 0;

    puts("| Work | Bytes | Seine | Best turn | Seine's speed against each peer's |\n"
         "|---|--:|--:|--:|---|");
    for (const struct row *row = rows; row->label; row++) {
        if (!strstr(row->label, filter))
            continue;
        const struct result result = race_row(row, row->size, false);
        const struct standing *seine = &result.standings[0], *rival = closest_rival(&result);
        const double kilobytes = 1000 * (double)row->size;

        printf("| %s%s | %zu | ", row->label, mark_of(&result), row->size);
        if (row->pattern == NEW_KEYS)
            printf("%.0f ns | %.0f |", seine->median, seine->best);
        else
            printf("%.0f MB/s | %.0f |", kilobytes / seine->median, kilobytes / seine->best);
        for (size_t i = 1; i < result.count; i++)
            printf("%s %.2f× %s", i > 1 ? "," : "", result.standings[i].ratio,
                   result.standings[i].label);
        puts(" |");
        if (row->in_chart && rival && count < MAX_BARS)
            bars[count++] = (struct bar){row->label, rival->label, rival->ratio, result.is_steady};
    }
    explain_marks();
    return count;
}

static void report_gain(const struct row *row, size_t size)
{
    const struct result result = race_row_against_other_module(row, size);
    const struct standing *ours = &result.standings[0], *other = &result.standings[1];

    printf("| %s%s | %zu | %.2f | %.2f |\n", row->label, mark_of(&result), size, other->ratio,
           other->best / ours->best);
}

void report_gains(const char *filter)
{
    puts("| Work | Bytes | Speed against the other module's | Of the best turns "
         "|\n|---|--:|--:|--:|");
    for (const struct row *row = rows; row->label; row++) {
        if (!strstr(row->label, filter))
            continue;
        report_gain(row, row->size);
        if (row->sweeps)
            report_gain(row, 64);
    }
    explain_marks();
}

/* The time of 16 bytes through one of OpenSSL's own algorithms, nearly all of it EVP's. */
static double evp_cost(const char *algorithm, enum pattern pattern)
{
    const struct race race = {
        {{.peer = &openssl_peer, .algorithm = algorithm}}, pattern, 16, .is_brief = true};
    return race_run(&race).standings[0].median;
}

void report_sizes(const char *filter)
{
    static const size_t sizes[] = {16, 64, 256, 1024, 16384, 1048576};

    puts("| Work | 16 B | 64 B | 256 B | 1 KiB | 16 KiB | 1 MiB |\n|---|--:|--:|--:|--:|--:|--:|");
    for (const struct row *row = rows; row->label; row++) {
        if (!row->sweeps || !strstr(row->label, filter))
            continue;
        printf("| %s |", row->label);
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            const struct result result = race_row(row, sizes[i], true);
            const struct standing *rival = closest_rival(&result);
            if (!rival)
                printf(" no peer");
            else if (rival->ratio >= 1)
                printf(" %.2f", rival->ratio);
            else
                printf(" %.2f (+%.0f ns)", rival->ratio,
                       result.standings[0].median * (1 - rival->ratio));
            printf("%s |", mark_of(&result));
        }
        puts("");
    }
    explain_marks();
    printf(
        "\nEVP's own cost, on 16 bytes: %.0f ns for a cipher update and %.0f ns for a whole digest "
        "that do nothing; %.0f ns for a message of AES-XTS and %.0f ns for one of AES-GCM.\n",
        evp_cost("NULL", STREAM), evp_cost("NULL-0-DIGEST", MESSAGES),
        evp_cost("AES-128-XTS", MESSAGES), evp_cost("AES-128-GCM", MESSAGES));
}

/* Enters each level that gives this CPU more than the ones before it. Returns how many. */
static size_t enter_levels(struct race *race, const char *algorithm)
{
    cpu_features entered = 0;
    size_t count = 0;

    for (const struct cpu_level *level = cpu_levels; level->name; level++) {
        const cpu_features features = level->allows & cpu_detect();
        if (count == 0 || !cpu_has(entered, features))
            race->contenders[count++] =
                (struct contender){&seine_peer, algorithm, level->name, level->name};
        entered |= features;
    }
    return count;
}

static bool loses(const struct result *result, size_t level)
{
    if (level == 0)
        return false;
    const double time = result->standings[level].median,
                 below = result->standings[level - 1].median;
    return time > below * NOISE_FACTOR && time > below + NOISE_NANOSECONDS;
}

/* Around the width of each kernel's batch. */
static const size_t level_sizes[] = {16,  32,  64,  96,   128,  192,  256,
                                     384, 512, 768, 1024, 1408, 4096, 16384};

/* Returns how many cells lose. */
static size_t report_levels_of(const struct row *row)
{
    struct race race = {.pattern = row->pattern, .decrypting = row->decrypting, .is_brief = true};
    struct result results[COUNT_OF(level_sizes)] = {0};
    const size_t levels = enter_levels(&race, row->algorithm);
    const struct work work = work_named(row->algorithm);
    size_t losses = 0;

    for (size_t i = 0; i < COUNT_OF(level_sizes); i++) {
        race.size = level_sizes[i];
        if (!work_is(&work, NULL, "CBC") || race.size % work.iv_length == 0)
            results[i] = race_run(&race);
    }
    for (size_t level = 0; level < levels; level++) {
        printf("| %s | %s |", level == 0 ? row->label : "", race.contenders[level].label);
        for (const struct result *result = results; result < results + COUNT_OF(results);
             result++) {
            if (result->count > 0) {
                losses += loses(result, level);
                printf(" %.0f%s%s", result->standings[level].median,
                       loses(result, level) ? " **loses**" : "", mark_of(result));
            }
            printf(" |");
        }
        puts("");
    }
    return losses;
}

static bool differs_only_in_size(const struct row *a, const struct row *b)
{
    return strcmp(a->algorithm, b->algorithm) == 0 && a->pattern == b->pattern &&
           a->decrypting == b->decrypting;
}

void report_levels(const char *filter)
{
    const struct row *last = NULL;
    size_t losses = 0;

    printf("| Nanoseconds for | Level |");
    for (size_t i = 0; i < COUNT_OF(level_sizes); i++)
        printf(" %zu B |", level_sizes[i]);
    printf("\n|---|---|");
    for (size_t i = 0; i < COUNT_OF(level_sizes); i++)
        printf("--:|");
    puts("");
    for (const struct row *row = rows; row->label; row++) {
        if (strstr(row->label, filter) && !row->two_threads &&
            !(last && differs_only_in_size(row, last))) {
            losses += report_levels_of(row);
            last = row;
        }
    }
    explain_marks();
    printf("\nCells in which a level loses to the one below it: %zu\n", losses);
}
