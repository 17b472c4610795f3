#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command/setup/block.h"
#include "command/setup/commands.h"
#include "command/setup/harm.h"
#include "command/setup/includes.h"
#include "command/setup/module.h"
#include "command/setup/startup.h"
#include "command/setup/text.h"

/* Returns 1, to be counted. */
static int report_problem(const char *description)
{
    printf("Problem: %s\n", description);
    return 1;
}

static const char *why_not_loaded(const CONF *config, const struct trial *trial, bool has_block)
{
    const char *section = startup_seine_section(config, STARTUP_KEY);

    if (!trial->starts)
        return "OpenSSL does not start";
    if (!section)
        return text_format("%s; run \"seine-setup enable\"",
                           has_block ? "a change to openssl_conf bypasses seine-setup's block"
                                     : "the configuration does not name it");
    if (!config_has_section(config, section))
        return text_format("its section, [%s], is missing", section);
    if (!startup_activates(config, section))
        return text_format("[%s] lacks \"activate = 1\"", section);
    return module_problem(config, section, trial->module_errors);
}

static bool is_setting(const char *name)
{
    return strstr(",activate,identity,module,soft_load,cpu,constant-time,legacy-names,",
                  text_format(",%s,", name)) != NULL;
}

/* The module can only ask for a key by name, so it cannot notice either mistake itself. */
static int check_settings(const CONF *config, const char *settings)
{
    const char *node_settings = startup_seine_section(config, STARTUP_KEY_OF_NODE);
    int problems = 0;

    for (const char *const *section = config_sections(config); *section; section++) {
        const bool is_seine = text_equal(*section, settings) || text_equal(*section, node_settings);
        for (const CONF_VALUE *const *entry = config_entries(config, *section); *entry; entry++) {
            const char *name = (*entry)->name;
            if (is_seine && !is_setting(name))
                problems +=
                    report_problem(text_format("\"%s\" in [%s] is ignored; Seine's settings are "
                                               "cpu, constant-time and legacy-names",
                                               name, *section));
            if (!is_seine &&
                (text_equal(name, "constant-time") || text_equal(name, "legacy-names")))
                problems += report_problem(text_format("\"%s\" in [%s] is ignored; move it to [%s]",
                                                       name, *section, settings));
        }
    }
    return problems;
}

/* The block supplies a start-up section if there is none, which hides one added above it later. */
static int check_startup_keys(const CONF *config, const CONF *user_config)
{
    int problems = 0;

    for (const char *const *key = startup_keys; *key; key++) {
        const char *wanted = startup_section(user_config, *key);
        if (wanted && !text_equal(wanted, startup_section(config, *key)))
            problems += report_problem(text_format(
                "seine-setup's block overrides \"%s = %s\"; run \"seine-setup enable\" again", *key,
                wanted));
    }
    return problems;
}

static int check_block(const char *text, const CONF *config, const char *user_text)
{
    const char *ignored;
    const CONF *user_config = config_try_parse(user_text, &ignored);
    if (!user_config)
        return 0;

    const int problems = check_startup_keys(config, user_config);
    const struct startups without = startups_try(user_text, user_config);
    /* Such a file leans on the block for its default provider, and is no measure of harm. */
    if (!trial_has_provider(&without.usual, "default"))
        return problems;

    const struct startups with = startups_try(text, user_config);
    const char *harm = harm_of_block(&without, &with);
    if (!harm)
        return problems;
    return problems + report_problem(text_format("seine-setup's block does harm; run \"seine-setup "
                                                 "enable\" to repair it. Its effect is to %s",
                                                 harm));
}

static int check_legacy_names(const CONF *config, const struct trial *trial)
{
    if (trial->missing_names)
        return report_problem(text_format("legacy names are missing: %s", trial->legacy_names));
    if (trial->legacy_names)
        printf("Legacy names: %s\n", trial->legacy_names);
    else if (trial->seine_info && startup_asks_for_legacy_names(config))
        return report_problem("legacy-names is set, but the module does not say that it entered "
                              "any; it may be older than seine-setup");
    return 0;
}

static int check_openssl(const CONF *config, const struct trial *trial)
{
    const char *fips = startup_fips_demand(config);
    int problems = 0;

    if (trial->failure)
        problems += report_problem(trial->failure);
    if (trial->starts && !trial_has_provider(trial, "default"))
        problems += report_problem("the default provider is off, which breaks most programs");
    if (fips)
        problems += report_problem(text_format("FIPS is demanded, by %s", fips));
    return problems;
}

static bool node_loads_seine(const char *text, const CONF *config, const struct trial *usual)
{
    if (startup_is_separate_for_node(config))
        return trial_run_as_node(text).seine_info != NULL;
    return startup_section(config, STARTUP_KEY_OF_NODE) && usual->seine_info;
}

static const char *random_dependence(const char *text, const CONF *config)
{
    if (!startup_random_from_seine(config))
        return NULL;
    for (const char *const *key = startup_keys; *key; key++) {
        const char *section = startup_seine_section(config, *key);
        if (section)
            text = trial_text_without_module(text, section);
    }
    const struct startups uninstalled = startups_try(text, config);
    return line_that_needs_seine(config, &uninstalled);
}

static void print_notes(const char *text, const CONF *config, const struct trial *trial)
{
    const char *random = random_dependence(text, config);
    const bool in_node = node_loads_seine(text, config, trial);

    if (trial->seine_info && !in_node)
        printf("Note: Node will not load it, since nodejs_conf does not lead to it\n");
    if (!trial->seine_info && in_node)
        printf("Note: Node does load it, through nodejs_conf\n");
    if (trial->starts && trial->module_errors)
        printf("Note: OpenSSL silently skips the rest of its configuration after this: %s\n",
               trial->module_errors);
    /* debian/seine.prerm looks for these words. */
    if (random)
        printf("Note: random numbers depend on Seine, by %s\n", random);
}

int command_status(const struct file *file, const struct options *options)
{
    const struct divided_file present = block_find(file);
    const struct includes whole = includes_follow(file, file->text);
    const CONF *config = config_parse(whole.text, file->path);
    const struct trial trial = trial_run(whole.text);
    const char *settings = startup_seine_section(config, STARTUP_KEY);

    (void)options;
    printf("Configuration: %s\n", file->path);
    if (trial.seine_info)
        printf("Seine loads: %s\n", trial.seine_info);
    else
        printf("Seine does not load: %s\n", why_not_loaded(config, &trial, *present.block));
    int problems = check_legacy_names(config, &trial);
    print_notes(whole.text, config, &trial);

    if (whole.loop)
        problems += report_problem(whole.loop);
    problems += check_openssl(config, &trial);
    if (*present.block)
        problems += check_block(whole.text, config, includes_follow(file, present.user_text).text);
    if (trial.seine_failure)
        problems += report_problem(trial.seine_failure);
    if (settings)
        problems += check_settings(config, settings);
    return trial.seine_info && problems == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
