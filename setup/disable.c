#include <stdio.h>
#include <stdlib.h>

#include "setup/change.h"
#include "setup/commands.h"
#include "setup/refuse.h"
#include "setup/startup.h"
#include "setup/trial.h"

static void require_other_randomness(const CONF *config)
{
    const char *line = startup_random_from_seine(config);
    if (line)
        refuse("random numbers depend on Seine, by %s; remove that line first", line);
}

int command_disable(const struct file *file, const struct options *options)
{
    const struct parts parts = block_find(file->text);
    const char *rest_text = block_swap(&parts, "");
    const char *problem = NULL;

    /* A slip inside the block must not stop its removal, which is then the cure. */
    const CONF *present = config_try_parse(file->text, &problem);
    if (present)
        require_other_randomness(present);
    const CONF *rest = config_try_parse(rest_text, &problem);
    if (!rest)
        refuse("OpenSSL cannot parse %s%s: %s", file->path,
               *parts.block ? " without seine-setup's block" : "", problem);
    require_other_randomness(rest);

    if (startup_names_seine(rest))
        refuse("%s names Seine in lines that seine-setup did not write; remove them by hand",
               file->path);
    if (!*parts.block) {
        printf("Seine is already off in %s.\n", file->path);
        return EXIT_SUCCESS;
    }
    startup_require_sections(rest);
    if (present)
        block_require_self_contained(present, rest);

    const struct trial before = trial_run(file->text), after = trial_run(rest_text);
    if (!*before.listing && !*after.listing)
        refuse("OpenSSL does not start with this file, even without Seine: %s", after.failure);
    trial_require_no_loss(&before, &after);
    change_block(file, &parts, "", options->dry_run);
    return EXIT_SUCCESS;
}
