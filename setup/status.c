#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "setup/block.h"
#include "setup/commands.h"
#include "setup/module.h"
#include "setup/startup.h"
#include "setup/text.h"
#include "setup/trial.h"

/* Returns 1, to be counted. */
static int problem(const char *description)
{
    printf("Problem: %s\n", description);
    return 1;
}

static const char *why_not_loaded(const CONF *config, const struct trial *trial, bool has_block)
{
    const char *section = startup_seine_section(config, "openssl_conf");

    if (!*trial->listing)
        return "OpenSSL does not start";
    if (!section)
        return text_format("%s; run \"seine-setup enable\"",
                           has_block ? "a change to openssl_conf bypasses seine-setup's block"
                                     : "the configuration does not name it");
    if (!config_has_section(config, section))
        return text_format("its section, [%s], is missing", section);

    const char *activate = config_value(config, section, "activate");
    if (!activate || strstr(",no,false,off,0,", text_format(",%s,", text_folded(activate))))
        return text_format("[%s] lacks \"activate = 1\"", section);
    return module_problem(config, section);
}

static bool is_setting(const char *name)
{
    return strstr(",activate,identity,module,soft_load,cpu,constant-time,legacy-names,",
                  text_format(",%s,", name)) != NULL;
}

/* The module can only ask for a key by name, so it cannot notice either mistake itself. */
static int check_settings(const CONF *config, const char *settings)
{
    const char *node_settings = startup_seine_section(config, "nodejs_conf");
    int problems = 0;

    for (const char *const *section = config_sections(config); *section; section++) {
        const bool is_seine = text_equal(*section, settings) || text_equal(*section, node_settings);
        for (const CONF_VALUE *const *entry = config_entries(config, *section); *entry; entry++) {
            const char *name = (*entry)->name;
            if (is_seine && !is_setting(name))
                problems += problem(text_format("\"%s\" in [%s] is ignored; Seine's settings are "
                                                "cpu, constant-time and legacy-names",
                                                name, *section));
            if (!is_seine &&
                (text_equal(name, "constant-time") || text_equal(name, "legacy-names")))
                problems += problem(text_format("\"%s\" in [%s] is ignored; move it to [%s]", name,
                                                *section, settings));
        }
    }
    return problems;
}

/* The block supplies a start-up section if there is none, which hides one added above it later. */
static int check_block(const CONF *config, const struct parts *parts)
{
    const char *ignored;
    const CONF *rest = config_try_parse(block_swap(parts, ""), &ignored);
    int problems = 0;

    for (const char *const *key = startup_keys; rest && *key; key++) {
        const char *wanted = startup_section(rest, *key);
        if (wanted && !text_equal(wanted, startup_section(config, *key)))
            problems += problem(text_format(
                "seine-setup's block overrides \"%s = %s\"; run \"seine-setup enable\" again", *key,
                wanted));
    }
    return problems;
}

static int check_openssl(const CONF *config, const struct trial *trial)
{
    const char *fips = startup_fips_demand(config);
    int problems = 0;

    if (trial->failure)
        problems += problem(trial->failure);
    if (*trial->listing && !trial_has_provider(trial, "default"))
        problems += problem("the default provider is off, which breaks most programs");
    if (fips)
        problems += problem(text_format("FIPS is demanded, by %s", fips));
    return problems;
}

int command_status(const struct file *file, const struct options *options)
{
    const CONF *config = config_parse(file->text, file->path);
    const struct parts parts = block_find(file->text);
    const struct trial trial = trial_run(file->text);
    const char *settings = startup_seine_section(config, "openssl_conf");
    const char *random = startup_random_from_seine(config);

    (void)options;
    printf("Configuration: %s\n", file->path);
    if (trial.seine_info)
        printf("Seine loads: %s\n", trial.seine_info);
    else
        printf("Seine does not load: %s\n", why_not_loaded(config, &trial, *parts.block));
    if (trial.seine_info && !startup_seine_section(config, "nodejs_conf"))
        printf("Note: Node will not load it, since nodejs_conf does not lead to it\n");
    /* debian/seine.prerm looks for these words. */
    if (random)
        printf("Note: random numbers depend on Seine, by %s\n", random);

    int problems = check_openssl(config, &trial);
    problems += check_block(config, &parts);
    if (trial.seine_failure)
        problems += problem(trial.seine_failure);
    if (settings)
        problems += check_settings(config, settings);
    return trial.seine_info && problems == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
