#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "setup/change.h"
#include "setup/commands.h"
#include "setup/module.h"
#include "setup/refuse.h"
#include "setup/startup.h"
#include "setup/text.h"
#include "setup/trial.h"

static bool has_legacy_names(const CONF *config)
{
    const char *section = startup_seine_section(config, "openssl_conf");
    const char *value = config_value(config, section, "legacy-names");
    return value && strstr(",yes,true,on,1,", text_format(",%s,", text_folded(value)));
}

static void require_working_seine(const CONF *config, const struct trial *trial,
                                  const struct options *options)
{
    const char *section = startup_seine_section(config, "openssl_conf");

    if (*trial->listing && !trial->seine_info)
        refuse("Seine would not load: %s", module_problem(config, section));
    if (trial->seine_failure)
        refuse("Seine would not work: %s", trial->seine_failure);
    if (trial->failure)
        refuse("OpenSSL would not work: %s", trial->failure);
    if (options->legacy_names && !has_legacy_names(config))
        refuse("legacy-names is decided by lines that seine-setup did not write; set "
               "\"legacy-names = yes\" in [%s] by hand",
               section);
}

static void require_sound_start(const struct trial *trial)
{
    if (!*trial->listing)
        refuse("OpenSSL does not start with this file, even without Seine: %s", trial->failure);
    if (!trial_has_provider(trial, "default"))
        refuse("this file leaves the default provider off, and turning it on is your decision; "
               "activate it first");
}

static int accept_handwritten(const struct file *file, const CONF *config,
                              const struct options *options)
{
    const struct trial trial = trial_run(file->text);

    if (!trial.seine_info)
        refuse("%s names Seine in lines that seine-setup did not write, and it does not load; "
               "remove them, or see \"seine-setup status\"",
               file->path);
    require_sound_start(&trial);
    require_working_seine(config, &trial, options);
    printf("Seine is already on in %s, by lines that seine-setup did not write.\n", file->path);
    return EXIT_SUCCESS;
}

static void try_out(const char *rest_text, const char *text, const CONF *config,
                    const struct options *options)
{
    const struct trial before = trial_run(rest_text);
    require_sound_start(&before);

    const struct trial after = trial_run(text);
    require_working_seine(config, &after, options);
    trial_require_no_loss(&before, &after);

    const struct trial removed = trial_run_without_module(text, BLOCK_SETTINGS_SECTION);
    trial_require_no_loss(&before, &removed);
}

int command_enable(const struct file *file, const struct options *options)
{
    const struct parts parts = block_find(file->text);
    const char *rest_text = block_swap(&parts, "");
    const CONF *present = config_parse(file->text, file->path);
    const CONF *rest = config_parse(rest_text, file->path);

    const char *fips = startup_fips_demand(present);
    if (!fips)
        fips = startup_fips_demand(rest);
    if (fips)
        refuse("%s demands FIPS, by %s, and Seine has no approved algorithm", file->path, fips);
    if (startup_names_seine(rest))
        return accept_handwritten(file, present, options);
    startup_require_sections(rest);
    block_require_self_contained(present, rest);

    const char *block = block_compose(&parts, rest, module_path_to_name(),
                                      options->legacy_names && !has_legacy_names(present));
    const char *text = block_swap(&parts, block);
    const CONF *config = config_parse(text, "the new file");
    block_require_self_contained(config, rest);
    try_out(rest_text, text, config, options);

    if (text_equal(text, file->text))
        printf("Seine is already on in %s.\n", file->path);
    else
        change_block(file, &parts, block, options->dry_run);
    if (getenv("OPENSSL_MODULES") && !config_value(config, BLOCK_SETTINGS_SECTION, "module"))
        printf("The module was found through OPENSSL_MODULES, which programs will need too.\n");
    return EXIT_SUCCESS;
}
