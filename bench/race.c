#include "bench/race.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    TURNS = 41,
    TURN_NANOSECONDS = 1000000,
    CHECKED_BYTES = 1280, /* whole blocks for every cipher */
    AAD_BYTES = 13,
};

struct runner {
    const struct peer *peer;
    const char *label;
    struct work work;
    void *handle;
    size_t calls;
    double times[TURNS];
};

static uint8_t key[256], iv[128], aad[AAD_BYTES], tag[128];

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return 1e9 * (double)time.tv_sec + (double)time.tv_nsec;
}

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
static double run(struct runner *runner, enum pattern pattern, uint8_t *text, size_t size)
{
    const struct peer *peer = runner->peer;
    const struct packet packet = packet_for(runner, text, size);
    static uint64_t serial_number;
    const double start = now();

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
    return (now() - start) / (double)runner->calls;
}

/* Adds a runner if the peer has the algorithm. Its first message is checked against runner 0's. */
static size_t enter(struct runner *runners, size_t count, struct yardstick entry, bool decrypting)
{
    static uint8_t expected[CHECKED_BYTES + sizeof tag];
    uint8_t outcome[sizeof expected] = {0};
    struct runner *runner = &runners[count];

    if (!entry.peer)
        return count;
    *runner = (struct runner){entry.peer, entry.label, work_named(entry.algorithm), .calls = 1};
    runner->work.decrypting = decrypting;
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

static void take_turns(struct runner *runners, size_t count, enum pattern pattern, size_t size)
{
    uint8_t *text = aligned_alloc(64, (size + 63) / 64 * 64);
    if (!text)
        peer_fail("allocating the text");
    /* Not zeros, on which a table cipher in ECB mode would touch few cache lines. */
    for (size_t i = 0; i < size; i++)
        text[i] = (uint8_t)(i * 2654435761U >> 13);

    for (size_t i = 0; i < count; i++)
        while (run(&runners[i], pattern, text, size) * (double)runners[i].calls < TURN_NANOSECONDS)
            runners[i].calls *= 2;
    for (size_t turn = 0; turn < TURNS; turn++)
        for (size_t i = 0; i < count; i++)
            runners[(i + turn) % count].times[turn] =
                run(&runners[(i + turn) % count], pattern, text, size);
    for (size_t i = 0; i < count; i++)
        runners[i].peer->close(runners[i].handle);
    free(text);
}

struct result race(const struct row *row, size_t size)
{
    struct runner runners[1 + MAX_RIVALS];
    const struct peer *seine = row->two_threads ? &seine_two_threads_peer : &seine_peer;
    size_t count =
        enter(runners, 0, (struct yardstick){seine, row->algorithm, seine->name}, row->decrypting);

    for (const struct peer *const *peer = library_peers; *peer; peer++)
        count = enter(runners, count, (struct yardstick){*peer, row->algorithm, (*peer)->name},
                      row->decrypting);
    for (size_t i = 0; i < MAX_YARDSTICKS; i++)
        count = enter(runners, count, row->yardsticks[i], row->decrypting);
    take_turns(runners, count, row->pattern, size);

    struct result result = {.nanoseconds = median(runners[0].times), .rival_count = count - 1};
    for (size_t i = 1; i < count; i++) {
        double ratios[TURNS];
        for (size_t turn = 0; turn < TURNS; turn++)
            ratios[turn] = runners[i].times[turn] / runners[0].times[turn];
        result.rivals[i - 1].label = runners[i].label;
        result.rivals[i - 1].ratio = median(ratios);
        result.rivals[i - 1].same_work = strcmp(runners[i].work.name, row->algorithm) == 0;
    }
    return result;
}

double evp_cost(const char *algorithm, enum pattern pattern)
{
    struct runner runner;
    enter(&runner, 0, (struct yardstick){&openssl_peer, algorithm, ""}, false);
    take_turns(&runner, 1, pattern, 16);
    return median(runner.times);
}
