/* The benchmark repeats a disturbed race, and owns up to one that stays so. Time here is made up.
 */
#include "bench/clock.h"
#include "bench/race.h"
#include "tests/support/test.h"

enum {
    USUAL = 200000, /* nanoseconds for one call */
    SLOWED = 460000,
};

static double now;
static size_t heats, calls;
static bool (*is_slowed)(void), probe_is_slowed;

double clock_now(void)
{
    return now;
}

static void *open_work(const struct work *work)
{
    heats++;
    return &heats;
}

static void close_work(void *handle)
{
}

static void set_key(void *handle, const uint8_t *key)
{
}

static void message(void *handle, const struct packet *packet)
{
    calls++;
    now += is_slowed() ? SLOWED : USUAL;
}

static void probe(void *handle, uint8_t *text, size_t length)
{
    now += probe_is_slowed ? SLOWED : USUAL;
}

static struct result race_when(bool (*slowed)(void))
{
    static const struct peer peer = {"made up", NULL,    open_work, close_work,
                                     set_key,   message, NULL};
    const struct race race = {{{.peer = &peer, .algorithm = "WORK"}}, MESSAGES, .size = 16};

    is_slowed = slowed;
    heats = calls = 0;
    return race_run(&race);
}

static bool never(void)
{
    return false;
}

static bool throughout_the_first_heat(void)
{
    return heats == 1;
}

static bool in_most_turns(void)
{
    return calls / 16 % 4 != 0;
}

static bool in_most_turns_of_three_heats(void)
{
    return heats <= 3 && in_most_turns();
}

static void expect_steady(bool (*slowed)(void), size_t expected_heats)
{
    const struct result result = race_when(slowed);
    assert_true(result.is_steady);
    assert_int_equal((long)result.standings[0].median, USUAL);
    assert_int_equal(heats, expected_heats);
}

static void a_disturbed_heat_is_replaced(void **state)
{
    expect_steady(never, 2);
    expect_steady(throughout_the_first_heat, 2);
    expect_steady(in_most_turns_of_three_heats, 4);
}

static void a_race_that_never_settles_is_marked(void **state)
{
    const struct result result = race_when(in_most_turns);
    assert_false(result.is_steady);
    assert_int_equal((long)result.standings[0].best, USUAL);
}

static void an_evenly_slowed_race_is_marked(void **state)
{
    static const struct peer probe_peer = {.stream = probe};

    race_watch(&probe_peer);
    expect_steady(never, 2);
    probe_is_slowed = true;
    assert_false(race_when(never).is_steady);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_disturbed_heat_is_replaced),
        cmocka_unit_test(a_race_that_never_settles_is_marked),
        cmocka_unit_test(an_evenly_slowed_race_is_marked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
