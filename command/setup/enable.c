#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command/common/report.h"
#include "command/setup/change.h"
#include "command/setup/commands.h"
#include "command/setup/harm.h"
#include "command/setup/lines.h"
#include "command/setup/module.h"
#include "command/setup/places.h"
#include "command/setup/startup.h"

/* The file as it is, and how programs start without any block. */
struct baseline {
    struct divided_file file;
    const CONF *config, *user_config;
    struct startups without_block;
    bool wants_legacy_names;
};

/* The file with a new block, and the outcome of its trial. */
struct candidate {
    struct divided_file file;
    const CONF *config;
    struct trial trial;
    const char *problem; /* NULL if it passed */
};

static const char *problem_with_seine(const CONF *config, const struct trial *trial,
                                      bool wants_legacy_names)
{
    const char *section = startup_seine_section(config, STARTUP_KEY);

    if (trial->starts && !trial->seine_info)
        return formatted("Seine would not load: %s",
                         module_problem(config, section, trial->module_errors));
    if (trial->seine_failure)
        return formatted("Seine would not work: %s", trial->seine_failure);
    if (trial->failure)
        return formatted("OpenSSL would not work: %s", trial->failure);
    if (!wants_legacy_names)
        return NULL;
    if (!trial->legacy_names && !startup_asks_for_legacy_names(config))
        return formatted("legacy-names is decided by lines that seine-setup did not write; set "
                         "\"legacy-names = yes\" in [%s] by hand",
                         section ? shown(section) : "Seine's section");
    if (is_same(trial->missing_names, "all"))
        return formatted("legacy-names would not work: %s", trial->legacy_names);
    return NULL;
}

static const char *problem_for_others(const struct baseline *baseline, const struct startups *with)
{
    const char *harm = harm_of_block(&baseline->without_block, with);
    return harm ? formatted("no place in the file suits the block, which would %s", harm) : NULL;
}

static const char *problem_once_uninstalled(const struct baseline *baseline, const char *text)
{
    const struct startups uninstalled = startups_try(
        trial_text_without_module(text, BLOCK_SETTINGS_SECTION), baseline->user_config);
    const char *harm = harm_of_block(&baseline->without_block, &uninstalled);
    return harm ? formatted("if the module were removed, the block would %s", harm) : NULL;
}

static struct candidate try_plan(const struct baseline *baseline, const struct block_plan *plan)
{
    struct candidate candidate = {.file =
                                      block_insert(&baseline->file, baseline->user_config, plan)};
    const char *text = candidate.file.whole_text;

    file_require_size("the new file", strlen(text), FILE_LIMIT_WITH_BLOCK);
    candidate.config = config_parse(text, "the new file").config;
    candidate.problem = block_problem_in_new(candidate.config, baseline->user_config);
    if (candidate.problem)
        return candidate;

    const struct startups with = startups_try(text, baseline->user_config);
    candidate.trial = with.usual;
    if (with.usual.starts)
        candidate.problem =
            problem_with_seine(candidate.config, &with.usual, baseline->wants_legacy_names);
    if (!candidate.problem)
        candidate.problem = problem_for_others(baseline, &with);
    if (!candidate.problem)
        candidate.problem = problem_once_uninstalled(baseline, text);
    return candidate;
}

/* A block in one part is better, since it is simpler to read. */
static struct candidate try_place(const struct baseline *baseline, size_t place)
{
    struct block_plan plan = {
        .place = place,
        .module = module_path_to_name(),
        .adds_legacy_names =
            baseline->wants_legacy_names && !startup_asks_for_legacy_names(baseline->config),
    };
    const struct candidate in_one_part = try_plan(baseline, &plan);
    if (!in_one_part.problem)
        return in_one_part;
    plan.defers_default = true;
    return try_plan(baseline, &plan);
}

/* The block stays where it is if it can. Otherwise it takes the earliest place that passes. */
static struct candidate choose_block(const struct baseline *baseline)
{
    const char *text = baseline->file.user_text;
    const struct candidate preferred = try_place(baseline, baseline->file.place);
    size_t place = place_at_top(text);

    if (!preferred.problem)
        return preferred;
    do {
        if (place == baseline->file.place)
            continue;
        const struct candidate moved = try_place(baseline, place);
        if (!moved.problem)
            return moved;
    } while (place_after_next_step(&place, text, baseline->user_config));
    fail(NULL, "%s%s", preferred.problem,
         *baseline->file.block ? "\n\"seine-setup disable\" removes the present block." : "");
}

static void require_sound_start(const struct trial *trial)
{
    if (!trial->starts)
        fail(NULL, "OpenSSL does not start with this file, even without Seine: %s", trial->failure);
    if (!trial_has_provider(trial, "default"))
        fail(NULL, "this file leaves the default provider off, and turning it on is your decision; "
                   "activate it first");
}

static void print_warnings(const CONF *config, const struct trial *trial)
{
    startup_note_tables(config);
    if (trial->missing_names)
        printf("Warning: legacy-names: %s\n", trial->legacy_names);
}

/* False if a block beside those lines does harm, and needs repair. */
static bool accept_handwritten(const struct file *file, const struct baseline *baseline)
{
    const struct startups present = startups_try(file->text, baseline->user_config);

    if (*baseline->file.block && harm_of_block(&baseline->without_block, &present))
        return false;
    if (!present.usual.seine_info)
        fail(NULL,
             "%s names Seine in lines that seine-setup did not write, and it does not load; "
             "remove them, or see \"seine-setup status\"",
             file->name);
    require_sound_start(&present.usual);

    const char *problem =
        problem_with_seine(baseline->config, &present.usual, baseline->wants_legacy_names);
    if (problem)
        fail(NULL, "%s", problem);
    printf("Seine is already on in %s, by lines that seine-setup did not write.\n", file->name);
    print_warnings(baseline->config, &present.usual);
    return true;
}

static const CONF *parse_for_enable(const struct file *file, const char *text)
{
    const struct parsed parsed = config_parse(text, file->name);
    const char *fips = startup_fips_demand(parsed.config);

    if (parsed.loop)
        fail(NULL, "%s", parsed.loop);
    if (fips)
        fail(NULL, "%s demands FIPS, by %s, and Seine has no approved algorithm", file->name, fips);
    return parsed.config;
}

int enable_command(const struct file *file, const struct request *request)
{
    struct baseline baseline = {.file = block_find(file),
                                .wants_legacy_names = request->legacy_names};

    baseline.config = parse_for_enable(file, file->text);
    baseline.user_config = parse_for_enable(file, baseline.file.user_text);
    baseline.without_block = startups_try(baseline.file.user_text, baseline.user_config);
    if ((baseline.without_block.usual.seine_info || startup_names_seine(baseline.user_config)) &&
        accept_handwritten(file, &baseline))
        return EXIT_SUCCESS;
    startup_require_sections(baseline.user_config);
    block_require_self_contained(baseline.config, baseline.user_config);
    require_sound_start(&baseline.without_block.usual);

    const struct candidate chosen = choose_block(&baseline);
    if (is_same(chosen.file.whole_text, file->text))
        printf("Seine is already on in %s.\n", file->name);
    else
        change_file(file, &baseline.file, &chosen.file, request->dry_run);
    print_warnings(chosen.config, &chosen.trial);

    const char *random = line_that_needs_seine(baseline.user_config, &baseline.without_block);
    if (random)
        printf("Random numbers depend on Seine, by %s. To disable it, remove that line first.\n",
               random);
    if (getenv("OPENSSL_MODULES") && !config_value(chosen.config, BLOCK_SETTINGS_SECTION, "module"))
        printf("The module was found through OPENSSL_MODULES, which programs will need too.\n");
    return EXIT_SUCCESS;
}
