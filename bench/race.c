#include "bench/race.h"

#include <stdlib.h>
#include <string.h>

#include "bench/clock.h"

enum {
    TURNS = 41,
    TURN_NANOSECONDS = 500000,
    BRIEF_TURN_NANOSECONDS = 100000,
    WARM_UP_NANOSECONDS = 300000,
    FEWEST_HEATS = 2,
    MOST_HEATS = 12,
    CHECKED_BYTES = 1280, /* whole blocks for every cipher */
    AAD_BYTES = 13,
};

/* The most that a median may exceed the best turn by, as a factor. */
static const double STEADY = 1.10;

struct runner {
    const struct peer *peer;
    const char *label;
    struct work work;
    void *handle;
    enum pattern pattern;
    size_t calls;
    double times[TURNS];
};

static const struct peer *probe;
static double probes_best;

static uint8_t key[256], iv[128], aad[AAD_BYTES], tag[128];

static int ascending(const void *a, const void *b)
{
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static double median(const double values[TURNS])
{
    double sorted[TURNS];
    memcpy(sorted, values, sizeof sorted);
    qsort(sorted, TURNS, sizeof sorted[0], ascending);
    return sorted[TURNS / 2];
}

static struct packet packet_for(const struct runner *runner, uint8_t *text, size_t length)
{
    return (struct packet){iv,   aad,    runner->work.tag_length > 0 ? sizeof aad : 0,
                           text, length, tag};
}

/* Returns the time of one call. */
static double run(struct runner *runner, uint8_t *text, size_t size)
{
    const enum pattern pattern = runner->pattern;
    const struct peer *peer = runner->peer;
    const struct packet packet = packet_for(runner, text, size);
    static uint64_t serial_number;
    const double start = clock_now();

    for (size_t i = 0; i < runner->calls; i++) {
        if (pattern == STREAM) {
            peer->stream(runner->handle, text, size);
            continue;
        }
        serial_number++;
        memcpy(pattern == NEW_KEYS ? key : iv, &serial_number, sizeof serial_number);
        if (pattern == NEW_KEYS)
            peer->set_key(runner->handle, key);
        peer->message(runner->handle, &packet);
    }
    return (clock_now() - start) / (double)runner->calls;
}

/* Intel CPUs run wide vectors at a quarter of their speed until the voltage has risen. */
static double run_warm(struct runner *runner, uint8_t *text, size_t size)
{
    for (const double start = clock_now(); clock_now() - start < WARM_UP_NANOSECONDS;)
        run(runner, text, size);
    return run(runner, text, size);
}

/* Adds a runner if the peer has the algorithm. Its first message is checked against runner 0's. */
static size_t enter(struct runner *runners, size_t count, struct contender entry,
                    const struct race *race)
{
    static uint8_t expected[CHECKED_BYTES + sizeof tag];
    uint8_t outcome[sizeof expected] = {0};
    struct runner *runner = &runners[count];

    if (!entry.peer)
        return count;
    *runner = (struct runner){entry.peer, entry.label, work_named(entry.algorithm),
                              .pattern = race->pattern, .calls = 1};
    runner->work.decrypting = race->decrypting;
    runner->work.level = entry.level;
    runner->handle = entry.peer->open(&runner->work);
    if (!runner->handle)
        return count;

    struct packet packet = packet_for(runner, outcome, CHECKED_BYTES);
    packet.tag = outcome + CHECKED_BYTES;
    for (size_t i = 0; i < sizeof key; i++)
        key[i] = (uint8_t)i;
    entry.peer->set_key(runner->handle, key);
    entry.peer->message(runner->handle, &packet);
    if (count == 0)
        memcpy(expected, outcome, sizeof expected);
    else if (strcmp(entry.algorithm, runners[0].work.name) == 0 &&
             memcmp(expected, outcome, sizeof expected) != 0)
        peer_fail(entry.label);
    return count + 1;
}

static void take_turns(struct runner *runners, size_t count, const struct race *race)
{
    const size_t size = race->size;
    const double turn_length = race->is_brief ? BRIEF_TURN_NANOSECONDS : TURN_NANOSECONDS;
    uint8_t *text = aligned_alloc(64, (size + 127) / 64 * 64); /* a key wrap grows */
    if (!text)
        peer_fail("allocating the text");
    /* Not zeros, on which a table cipher in ECB mode would touch few cache lines. */
    for (size_t i = 0; i < size; i++)
        text[i] = (uint8_t)(i * 2654435761U >> 13);

    for (size_t i = 0; i < count; i++)
        while (run_warm(&runners[i], text, size) * (double)runners[i].calls < turn_length)
            runners[i].calls *= 2;
    for (size_t turn = 0; turn < TURNS; turn++) {
        for (size_t i = 0; i < count; i++) {
            struct runner *runner = &runners[(i + turn) % count];
            runner->times[turn] = run_warm(runner, text, size);
        }
    }
    free(text);
}

static double least(const double values[TURNS])
{
    double result = values[0];
    for (size_t i = 1; i < TURNS; i++)
        result = values[i] < result ? values[i] : result;
    return result;
}

static struct standing standing_of(const struct runner *runner, const struct runner *first)
{
    double ratios[TURNS];
    for (size_t turn = 0; turn < TURNS; turn++)
        ratios[turn] = runner->times[turn] / first->times[turn];
    return (struct standing){runner->label, median(runner->times), least(runner->times),
                             median(ratios), strcmp(runner->work.name, first->work.name) == 0};
}

struct heat {
    struct result result;
    double probes_median;
};

static struct heat run_heat(const struct race *race, size_t number)
{
    struct runner runners[MAX_CONTENDERS + 1];
    struct heat heat = {0};
    size_t count = 0;

    /* Moves every later frame, and the contexts and the text, to other places in their pages. */
    const size_t shift = 64 + number * 1344 % 4096;
    void *stack_spacer = __builtin_alloca(shift), *heap_spacer = malloc(shift + 8192);
    __asm__ volatile("" : : "r"(stack_spacer), "r"(heap_spacer));

    for (size_t i = 0; i < MAX_CONTENDERS; i++)
        count = enter(runners, count, race->contenders[i], race);
    runners[count] = (struct runner){probe, .pattern = STREAM, .calls = 1};
    take_turns(runners, count + (probe != NULL), race);

    heat.result.count = count;
    for (size_t i = 0; i < count; i++) {
        heat.result.standings[i] = standing_of(&runners[i], &runners[0]);
        runners[i].peer->close(runners[i].handle);
    }
    if (probe) {
        const double best = least(runners[count].times);
        probes_best = probes_best == 0 || best < probes_best ? best : probes_best;
        heat.probes_median = median(runners[count].times);
    }
    free(heap_spacer);
    return heat;
}

/* The largest factor by which a median of the heat exceeds the best turn known. */
static double disturbance(const struct heat *heat)
{
    double worst = probe ? heat->probes_median / probes_best : 1;
    for (size_t i = 0; i < heat->result.count; i++) {
        const struct standing *standing = &heat->result.standings[i];
        worst =
            standing->median / standing->best > worst ? standing->median / standing->best : worst;
    }
    return worst;
}

static void share_best_turns(struct result *a, struct result *b)
{
    for (size_t i = 0; i < a->count; i++) {
        double *mine = &a->standings[i].best, *theirs = &b->standings[i].best;
        *mine = *theirs = *mine < *theirs ? *mine : *theirs;
    }
}

struct result race_run(const struct race *race)
{
    struct heat kept = run_heat(race, 0);

    for (size_t number = 1;
         number < MOST_HEATS && (number < FEWEST_HEATS || disturbance(&kept) > STEADY); number++) {
        struct heat next = run_heat(race, number);
        share_best_turns(&kept.result, &next.result);
        if (disturbance(&next) < disturbance(&kept))
            kept = next;
    }
    kept.result.is_steady = disturbance(&kept) <= STEADY;
    return kept.result;
}

void race_watch(const struct peer *peer)
{
    probe = peer;
    probes_best = 0;
}
