#include "command/setup/harm.h"

#include <string.h>

#include "command/setup/lines.h"
#include "command/setup/probe.h"
#include "command/setup/startup.h"

typedef const char *comparison(const struct trial *before, const struct trial *after);

struct startups startups_try(const char *text, const CONF *user_config)
{
    struct startups startups = {
        .usual = trial_run(text),
        .has_node = startup_is_separate_for_node(user_config),
    };
    if (startups.has_node)
        startups.node = trial_run_as_node(text);
    return startups;
}

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && is_same(text + strlen(text) - strlen(end), end);
}

/* A file may have stopped short all along. A missing module only adds errors before those. */
static const char *skipped_modules(const struct trial *before, const struct trial *after)
{
    if (!after->module_errors ||
        (before->module_errors && ends_with(after->module_errors, before->module_errors)))
        return NULL;
    return formatted("make OpenSSL skip the rest of its configuration, where a TLS policy may "
                     "be, after this: %s",
                     after->module_errors);
}

/* The first key with this prefix whose value differs afterwards, or NULL. */
static const char *changed_fact(const struct trial *before, const struct trial *after,
                                const char *prefix)
{
    for (const char *line = before->facts; *line; line = next_line(line)) {
        if (!starts_with(line, prefix))
            continue;
        const char *whole_line = formatted("\n%s", between(line, next_line(line)));
        if (!strstr(after->facts, whole_line))
            return between(line, line + strcspn(line, "\t\n"));
    }
    return NULL;
}

static const char *lost_function(const struct trial *before, const struct trial *after)
{
    if (after->starts && trial_has_provider(before, "default") &&
        !trial_has_provider(after, "default"))
        return "turn off the default provider; activate it in your own list of providers first";
    if ((after->failure && !before->failure) || (before->starts && !after->starts))
        return formatted("break OpenSSL: %s", after->failure);
    if (before->tls_ciphers && !after->tls_ciphers)
        return "keep TLS from starting";

    const char *provider = changed_fact(before, after, PROBE_PROVIDER);
    return provider ? formatted("turn off the provider \"%s\"", provider + strlen(PROBE_PROVIDER))
                    : NULL;
}

static const char *changed_tls(const struct trial *before, const struct trial *after)
{
    if (!before->tls_ciphers || is_same(before->tls_ciphers, after->tls_ciphers))
        return NULL;
    return "alter the TLS ciphers that \"openssl ciphers -s\" lists";
}

static const char *moved_algorithm(const struct trial *before, const struct trial *after)
{
    const char *key = changed_fact(before, after, PROBE_ALGORITHM);
    if (!key)
        return NULL;

    const char *algorithm = key + strlen(PROBE_ALGORITHM), *provider = trial_fact(after, key);
    if (!provider)
        return formatted("take away the %s", algorithm);
    return formatted("make the %s come from the provider \"%s\", not \"%s\"", algorithm, provider,
                     trial_fact(before, key));
}

static const char *compare_for_block(const struct trial *before, const struct trial *after)
{
    static comparison *const checks[] = {skipped_modules, lost_function, changed_tls,
                                         moved_algorithm};
    const char *harm = NULL;

    for (size_t i = 0; !harm && i < sizeof checks / sizeof checks[0]; i++)
        harm = checks[i](before, after);
    return harm;
}

static const char *compare_for_removal(const struct trial *before, const struct trial *after)
{
    const char *harm = lost_function(before, after);
    return harm || before->module_errors ? harm : skipped_modules(before, after);
}

static const char *compare_startups(const struct startups *before, const struct startups *after,
                                    comparison *compare)
{
    const char *harm = compare(&before->usual, &after->usual);
    if (harm || !before->has_node)
        return harm;
    harm = compare(&before->node, &after->node);
    return harm ? formatted("%s (for Node, which reads nodejs_conf)", harm) : NULL;
}

const char *harm_of_block(const struct startups *without, const struct startups *with)
{
    return compare_startups(without, with, compare_for_block);
}

const char *line_that_needs_seine(const CONF *config, const struct startups *without_seine)
{
    const bool fails = without_seine->usual.failure || without_seine->node.failure;
    return fails ? startup_random_from_seine(config) : NULL;
}

const char *harm_of_removal(const struct startups *with, const struct startups *without)
{
    return compare_startups(with, without, compare_for_removal);
}
