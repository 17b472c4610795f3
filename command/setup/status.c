#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command/setup/block.h"
#include "command/setup/commands.h"
#include "command/setup/harm.h"
#include "command/setup/lines.h"
#include "command/setup/module.h"
#include "command/setup/startup.h"
#include "provider/config_rules.h"

enum {
    EXIT_MODULE_IS_NEEDED = 3
};

/* Returns 1, to be counted. */
static int report_problem(const char *description)
{
    printf("Problem: %s\n", shown(description));
    return 1;
}

static const char *why_not_loaded(const CONF *config, const struct trial *trial, bool has_block)
{
    const char *section = startup_seine_section(config, STARTUP_KEY);

    if (!trial->starts)
        return "OpenSSL does not start";
    if (!section)
        return formatted("%s; run \"seine-setup enable\"",
                         has_block ? "a change to openssl_conf bypasses seine-setup's block"
                                   : "the configuration does not name it");
    if (!config_has_section(config, section))
        return formatted("its section, [%s], is missing", section);
    if (!startup_activates(config, section))
        return formatted("[%s] lacks \"activate = 1\"", section);
    return module_problem(config, section, trial->module_errors);
}

static bool is_setting(const char *name)
{
    return strstr(",activate,identity,module,soft_load," SETTING_CPU "," SETTING_CONSTANT_TIME
                  "," SETTING_LEGACY_NAMES ",",
                  formatted(",%s,", name)) != NULL;
}

/* The module can only ask for a key by name, so it cannot notice either mistake itself. */
static int check_settings(const CONF *config, const char *settings)
{
    const char *node_settings = startup_seine_section(config, STARTUP_KEY_OF_NODE);
    int problems = 0;

    for (const CONF_VALUE *const *entry = config_all_entries(config); *entry; entry++) {
        const char *name = (*entry)->name, *section = (*entry)->section, *advice = NULL;
        const bool is_seine = is_same(section, settings) || is_same(section, node_settings);

        if (is_seine && !is_setting(name))
            advice = "Seine's settings are " SETTING_CPU ", " SETTING_CONSTANT_TIME
                     " and " SETTING_LEGACY_NAMES;
        if (!is_seine &&
            (is_same(name, SETTING_CONSTANT_TIME) || is_same(name, SETTING_LEGACY_NAMES)))
            advice = formatted("move it to [%s]", settings);
        if (advice)
            problems +=
                report_problem(formatted("\"%s\" in [%s] is ignored; %s", name, section, advice));
    }
    return problems;
}

/* The block supplies a start-up section if there is none, which hides one added above it later. */
static int check_startup_keys(const CONF *config, const CONF *user_config)
{
    int problems = 0;

    for (const char *const *key = startup_keys; *key; key++) {
        const char *wanted = startup_section(user_config, *key);
        if (wanted && !is_same(wanted, startup_section(config, *key)))
            problems += report_problem(formatted(
                "seine-setup's block overrides \"%s = %s\"; run \"seine-setup enable\" again", *key,
                wanted));
    }
    return problems;
}

static int check_block(const char *text, const CONF *config)
{
    const struct parsed user = config_try_parse(block_removed_from(text));
    if (!user.config)
        return 0;

    const int problems = check_startup_keys(config, user.config);
    const struct startups without = startups_try(user.text, user.config);
    /* Such a file leans on the block for its default provider, and is no measure of harm. */
    if (!trial_has_provider(&without.usual, "default"))
        return problems;

    const struct startups with = startups_try(text, user.config);
    const char *harm = harm_of_block(&without, &with);
    if (!harm)
        return problems;
    return problems + report_problem(formatted("seine-setup's block does harm; run \"seine-setup "
                                               "enable\" to repair it. Its effect is to %s",
                                               harm));
}

static int check_legacy_names(const CONF *config, const struct trial *trial)
{
    if (trial->missing_names)
        return report_problem(formatted("legacy names are missing: %s", trial->legacy_names));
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
        problems += report_problem(formatted("FIPS is demanded, by %s", fips));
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

static void note_variable(const char *name)
{
    const char *value = getenv(name);
    if (value && *value)
        printf("Note: %s is set here, so programs without it may get other kernels\n", name);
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
    if (random)
        printf("Note: random numbers depend on Seine, by %s\n", random);
    startup_note_tables(config);
    note_variable(VARIABLE_CPU);
    note_variable(VARIABLE_CONSTANT_TIME);
}

int status_command(const struct file *file, const struct request *request)
{
    const struct divided_file present = block_find(file);
    const struct parsed whole = config_parse(file->text, file->name);
    const CONF *config = whole.config;
    const struct trial trial = trial_run(whole.text);
    const char *settings = startup_seine_section(config, STARTUP_KEY);

    (void)request;
    printf("Configuration: %s\n", file->name);
    if (trial.seine_info)
        printf("Seine loads: %s\n", trial.seine_info);
    else
        printf("Seine does not load: %s\n", shown(why_not_loaded(config, &trial, *present.block)));
    int problems = check_legacy_names(config, &trial);
    print_notes(whole.text, config, &trial);

    if (whole.loop)
        problems += report_problem(whole.loop);
    problems += check_openssl(config, &trial);
    if (*present.block)
        problems += check_block(whole.text, config);
    if (trial.seine_failure)
        problems += report_problem(trial.seine_failure);
    if (settings)
        problems += check_settings(config, settings);
    return trial.seine_info && problems == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

int can_remove_command(const struct file *file, const struct request *request)
{
    const struct parsed whole = config_parse(file->text, file->name);
    const char *random = random_dependence(whole.text, whole.config);

    (void)request;
    if (random)
        printf("Random numbers depend on Seine, by %s; remove that line from %s first.\n", random,
               file->name);
    return random ? EXIT_MODULE_IS_NEEDED : EXIT_SUCCESS;
}
