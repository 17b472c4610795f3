#include <stdio.h>
#include <stdlib.h>

#include "command/common/report.h"
#include "command/setup/change.h"
#include "command/setup/commands.h"
#include "command/setup/harm.h"
#include "command/setup/lines.h"
#include "command/setup/startup.h"

/* The lines count too, since a module that is missing now may be installed again. */
static bool turns_seine_on(const CONF *config, const struct startups *startups)
{
    return startups->usual.seine_info || startups->node.seine_info ||
           startup_activates_seine(config);
}

int disable_command(const struct file *file, const struct request *request)
{
    const struct divided_file present = block_find(file);
    const struct parsed whole = config_try_parse(file->text);
    const struct parsed user = config_parse(
        block_removed_from(whole.text),
        formatted("%s%s", file->name, *present.block ? " without seine-setup's block" : ""));

    /* Neither a loop of includes nor a slip inside the block may stop the block's removal. */
    if (whole.loop && !*present.block)
        fail(NULL, "%s", whole.loop);

    const struct startups without = startups_try(user.text, user.config);
    const char *random = line_that_needs_seine(user.config, &without);
    if (random)
        fail(NULL, "random numbers depend on Seine, by %s; remove that line first", random);
    if (turns_seine_on(user.config, &without))
        fail(NULL, "%s names Seine in lines that seine-setup did not write; remove them by hand",
             file->name);
    if (!*present.block) {
        printf("Seine is already off in %s.\n", file->name);
        return EXIT_SUCCESS;
    }
    startup_require_sections(user.config);
    if (whole.config)
        block_require_self_contained(whole.config, user.config);

    const struct startups with = startups_try(whole.text, user.config);
    if (!with.usual.starts && !without.usual.starts)
        fail(NULL, "OpenSSL does not start with this file, even without Seine: %s",
             without.usual.failure);
    const char *harm = harm_of_removal(&with, &without);
    if (harm)
        fail(NULL, "the change would %s", harm);

    const struct divided_file next = {present.user_text, present.user_text, "", 0};
    change_file(file, &present, &next, request->dry_run);
    return EXIT_SUCCESS;
}
