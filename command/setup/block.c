#include "command/setup/block.h"

#include <string.h>

#include "command/setup/refuse.h"
#include "command/setup/startup.h"
#include "command/setup/text.h"

/* These are in users' files, so they never change. */
#define BEGIN "# BEGIN seine-setup"
#define END "# END seine-setup"
#define SECOND_PART ", second part"
#define SEINE_STEP "providers.seine"
#define DEFAULT_STEP "providers.seine_default"
#define OWN_PREFIX "seine_setup_"
#define OWN_STARTUP OWN_PREFIX "init"
#define OWN_LIST OWN_PREFIX "providers"
#define OWN_LAST_LIST OWN_PREFIX "last_providers"
#define OWN_DEFAULT OWN_PREFIX "default"

/* Marked lines that end a file with no final line end own the line end before them instead. */
static const char *with_preceding_line_end(const char *top, const char *start)
{
    if (start > top && start[-1] == '\n')
        start--;
    return start > top && start[-1] == '\r' ? start - 1 : start;
}

static struct divided_file cut_out(const char *text, const char *begin_line, const char *end_line)
{
    const char *top = text_after_byte_order_mark(text), *start = top, *end = top;
    int begins = 0, ends = 0;

    for (const char *line = top; *line; line = text_next_line(line)) {
        if (text_line_is(line, begin_line)) {
            begins++;
            start = line;
        } else if (text_line_is(line, end_line)) {
            ends++;
            end = text_next_line(line);
        }
    }
    if (begins != ends || begins > 1 || (begins == 1 && end <= start))
        refuse("expected one \"%s\" line and then one \"%s\" line, but found %d and %d; repair or "
               "remove that block by hand",
               begin_line, end_line, begins, ends);
    if (begins == 1 && end[-1] != '\n')
        start = with_preceding_line_end(top, start);
    return (struct divided_file){text, text_format("%s%s", text_between(text, start), end),
                                 text_between(start, end), (size_t)(start - text)};
}

struct divided_file block_find(const struct file *file)
{
    const struct divided_file second = cut_out(file->text, BEGIN SECOND_PART, END SECOND_PART);
    const struct divided_file first = cut_out(second.user_text, BEGIN, END);
    const char *block = text_format("%s%s", first.block, second.block);

    if (!*block && strlen(file->text) >= TEXT_FILE_LIMIT)
        file_refuse_as_too_large(file->path);
    return (struct divided_file){file->text, first.user_text, block, first.place};
}

/* Supplies a start-up section for each key that has none. */
static const char *startup_key_lines(const CONF *user_config)
{
    const char *lines = "";

    for (const char *const *key = startup_keys; *key; key++)
        if (!startup_section(user_config, *key))
            lines = text_format("%s%s = " OWN_STARTUP "\n", lines, *key);
    return *lines ? text_format("[default]\n%s", lines) : "";
}

/* Adds this step to each start-up section. */
static const char *step_lines(const CONF *user_config, const char *step)
{
    const char *lines = "", *previous = NULL;

    for (const char *const *key = startup_keys; *key; key++) {
        const char *section = startup_section(user_config, *key);
        if (!section)
            section = OWN_STARTUP;
        if (!text_equal(section, previous))
            lines = text_format("%s[%s]\n%s\n", lines, section, step);
        previous = section;
    }
    return lines;
}

/* A list of providers that begins with the default one. */
static const char *default_provider_lines(const char *list, const char *other_entries)
{
    return text_format(
        "# Naming any provider turns the implicit default one off, so it is named too.\n"
        "[%s]\ndefault = " OWN_DEFAULT "\n%s[" OWN_DEFAULT "]\nactivate = 1\n",
        list, other_entries);
}

static bool assigns(const char *line, const char *key)
{
    return text_starts_with(text_normalized(line), text_format("%s=", key));
}

static const char *settings_lines(const char *old_block, const struct block_plan *plan)
{
    const char *lines = "activate = 1\n";
    bool in_settings = false;

    if (plan->module)
        lines = text_format("%smodule = \"%s\"\n", lines, plan->module);
    for (const char *next = old_block; *next; next = text_next_line(next)) {
        const char *line = text_trimmed_line(next);
        if (line[0] == '[' || text_equal(line, END))
            in_settings = text_starts_with(text_normalized(line), "[" BLOCK_SETTINGS_SECTION "]");
        else if (in_settings && !assigns(line, "activate") &&
                 !(plan->module && assigns(line, "module")) &&
                 !(plan->adds_legacy_names && assigns(line, "legacy-names")))
            lines = text_format("%s%s\n", lines, line);
    }
    return plan->adds_legacy_names ? text_format("%slegacy-names = yes\n", lines) : lines;
}

static const char *first_part(const char *old_block, const CONF *user_config,
                              const struct block_plan *plan)
{
    static const char seine_entry[] = "seine = " BLOCK_SETTINGS_SECTION "\n";
    const char *list = plan->defers_default ? text_format("[" OWN_LIST "]\n%s", seine_entry)
                                            : default_provider_lines(OWN_LIST, seine_entry);

    return text_format(
        "# \"seine-setup disable\" removes this block. Add only Seine's settings to it.\n"
        "%s%s%s[" BLOCK_SETTINGS_SECTION "]\n%s",
        startup_key_lines(user_config), step_lines(user_config, SEINE_STEP " = " OWN_LIST), list,
        settings_lines(old_block, plan));
}

static const char *second_part(const CONF *user_config)
{
    return text_format("# This comes last, so that your own providers keep their order.\n%s%s",
                       step_lines(user_config, DEFAULT_STEP " = " OWN_LAST_LIST),
                       default_provider_lines(OWN_LAST_LIST, ""));
}

static const char *line_end_of(const char *text)
{
    const char *newline = strchr(text, '\n');
    return newline && newline > text && newline[-1] == '\r' ? "\r\n" : "\n";
}

/* The lines between their markers, fit to follow the text before. They end in its last section. */
static const char *marked(const char *lines, const char *marker_suffix, const char *before,
                          const char *line_end)
{
    const CONF_VALUE *next_line = config_evaluate_after(before, "");
    const bool follows_unended_line =
        *text_after_byte_order_mark(before) && before[strlen(before) - 1] != '\n';
    const char *result = "";

    lines = text_format(BEGIN "%s\n%s[%s]\n" END "%s\n", marker_suffix, lines,
                        next_line ? next_line->section : "default", marker_suffix);
    for (; *lines; lines = text_next_line(lines)) {
        const char *line = text_between(lines, lines + strcspn(lines, "\n"));
        result = follows_unended_line ? text_format("%s%s%s", result, line_end, line)
                                      : text_format("%s%s%s", result, line, line_end);
    }
    return result;
}

struct divided_file block_insert(const struct divided_file *present, const CONF *user_config,
                                 const struct block_plan *plan)
{
    const char *user_text = present->user_text, *line_end = line_end_of(user_text);
    const char *after = user_text + plan->place, *before = text_between(user_text, after);
    const char *first = marked(first_part(present->block, user_config, plan), "", before, line_end);
    const char *text = text_format("%s%s%s", before, first, after);
    const char *second =
        plan->defers_default ? marked(second_part(user_config), SECOND_PART, text, line_end) : "";

    return (struct divided_file){text_format("%s%s", text, second), user_text,
                                 text_format("%s%s", first, second), plan->place};
}

static bool is_own(const CONF_VALUE *entry)
{
    if (text_equal(entry->section, OWN_LIST) || text_equal(entry->section, OWN_LAST_LIST))
        return text_equal(entry->name, "default") || text_equal(entry->name, "seine");
    if (text_equal(entry->section, OWN_DEFAULT))
        return text_equal(entry->name, "activate");
    return text_equal(entry->section, BLOCK_SETTINGS_SECTION) ||
           text_equal(entry->name, SEINE_STEP) || text_equal(entry->name, DEFAULT_STEP) ||
           text_equal(entry->value, OWN_STARTUP);
}

static const char *dependence_on_block(const CONF *whole, const CONF *user_config)
{
    for (const char *const *section = config_sections(whole); *section; section++) {
        if (text_starts_with(*section, OWN_PREFIX) && config_has_section(user_config, *section))
            return text_format("[%s] belongs to seine-setup, but is used outside its block; move "
                               "those settings to a section of your own",
                               *section);
        for (const CONF_VALUE *const *entry = config_entries(whole, *section); *entry; entry++)
            if (!is_own(*entry) &&
                !text_equal((*entry)->value, config_value(user_config, *section, (*entry)->name)))
                return text_format("\"%s = %s\" in [%s] depends on seine-setup's block; move your "
                                   "own lines and sections below \"" END "\"",
                                   (*entry)->name, (*entry)->value, *section);
    }
    return NULL;
}

void block_require_self_contained(const CONF *whole, const CONF *user_config)
{
    const char *dependence = dependence_on_block(whole, user_config);
    if (dependence)
        refuse("%s", dependence);
}

const char *block_problem_in_new(const CONF *whole, const CONF *user_config)
{
    for (const CONF_VALUE *const *entry = config_entries(user_config, BLOCK_SETTINGS_SECTION);
         *entry; entry++)
        if (!text_equal((*entry)->value, config_value(whole, (*entry)->section, (*entry)->name)))
            return text_format("the block would override \"%s = %s\" in [%s]", (*entry)->name,
                               (*entry)->value, (*entry)->section);
    return dependence_on_block(whole, user_config);
}
