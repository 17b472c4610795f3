#include <stdio.h>
#include <stdlib.h>

#include "command/setup/change.h"
#include "command/setup/commands.h"
#include "command/setup/harm.h"
#include "command/setup/includes.h"
#include "command/setup/refuse.h"
#include "command/setup/startup.h"

/* The lines count too, since a module that is missing now may be installed again. */
static bool turns_seine_on(const CONF *config, const struct startups *startups)
{
    return startups->usual.seine_info || startups->node.seine_info ||
           startup_activates_seine(config);
}

int command_disable(const struct file *file, const struct options *options)
{
    const struct divided_file present = block_find(file);
    const struct includes whole = includes_follow(file, file->text);
    const char *user_text = includes_follow(file, present.user_text).text;
    const char *problem = NULL;

    /* Neither a loop of includes nor a slip inside the block may stop the block's removal. */
    if (whole.loop && !*present.block)
        refuse("%s", whole.loop);
    const CONF *config = config_try_parse(whole.text, &problem);
    const CONF *user_config = config_try_parse(user_text, &problem);
    if (!user_config)
        refuse("OpenSSL cannot parse %s%s: %s", file->path,
               *present.block ? " without seine-setup's block" : "", problem);

    const struct startups without = startups_try(user_text, user_config);
    const char *random = line_that_needs_seine(user_config, &without);
    if (random)
        refuse("random numbers depend on Seine, by %s; remove that line first", random);
    if (turns_seine_on(user_config, &without))
        refuse("%s names Seine in lines that seine-setup did not write; remove them by hand",
               file->path);
    if (!*present.block) {
        printf("Seine is already off in %s.\n", file->path);
        return EXIT_SUCCESS;
    }
    startup_require_sections(user_config);
    if (config)
        block_require_self_contained(config, user_config);

    const struct startups with = startups_try(whole.text, user_config);
    if (!with.usual.starts && !without.usual.starts)
        refuse("OpenSSL does not start with this file, even without Seine: %s",
               without.usual.failure);
    const char *harm = harm_of_removal(&with, &without);
    if (harm)
        refuse("the change would %s", harm);

    const struct divided_file next = {present.user_text, present.user_text, "", 0};
    change_file(file, &present, &next, options->dry_run);
    return EXIT_SUCCESS;
}
