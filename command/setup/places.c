#include "command/setup/places.h"

#include <string.h>

#include "command/setup/lines.h"
#include "command/setup/startup.h"

size_t place_at_top(const char *text)
{
    return (size_t)(after_byte_order_mark(text) - text);
}

/* How many of the configuration's steps are on the lines before end. */
static int steps_before(const char *text, const char *end, const CONF *config)
{
    const CONF *so_far = config_try_parse(between(text, end)).config;
    int count = 0;

    for (const char *const *key = startup_keys; so_far && *key; key++)
        for (const CONF_VALUE *const *step = config_entries(so_far, startup_section(config, *key));
             *step; step++)
            count++;
    return count;
}

/* This test only saves time: a line that passes it still goes to the parser. */
static bool may_add_step(const char *start, const char *end, const CONF *config)
{
    start += strspn(start, " \t");
    if (starts_with(start, ".include"))
        return true;

    const char *equals = memchr(start, '=', (size_t)(end - start));
    if (*start == '#' || !equals)
        return false;

    const char *name = trimmed_line(between(start, equals));
    if (strstr(name, "::"))
        return true;
    for (const char *const *key = startup_keys; *key; key++)
        if (config_value(config, startup_section(config, *key), name))
            return true;
    return false;
}

bool place_after_next_step(size_t *place, const char *text, const CONF *config)
{
    const int passed = steps_before(text, text + *place, config);

    for (const char *line = text + *place, *end; *line; line = end) {
        end = next_statement(line);
        if (may_add_step(line, end, config) && steps_before(text, end, config) > passed) {
            *place = (size_t)(end - text);
            return true;
        }
    }
    return false;
}
