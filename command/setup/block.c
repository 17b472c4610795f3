#include "command/setup/block.h"

#include <string.h>

#include "command/common/report.h"
#include "command/setup/lines.h"
#include "command/setup/startup.h"
#include "provider/config_rules.h"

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

static bool is_marker(const char *line, const char *marker)
{
    return starts_with(line + strspn(line, " \t\r\v\f"), marker) &&
           is_same(trimmed_line(line), marker);
}

static struct divided_file cut_out(const char *text, const char *begin_line, const char *end_line)
{
    const char *top = after_byte_order_mark(text), *start = top, *end = top;
    int begins = 0, ends = 0;

    for (const char *line = top; *line; line = next_line(line)) {
        if (is_marker(line, begin_line)) {
            begins++;
            start = line;
        } else if (is_marker(line, end_line)) {
            ends++;
            end = next_line(line);
        }
    }
    if (begins != ends || begins > 1 || (begins == 1 && end <= start))
        fail(NULL,
             "expected one \"%s\" line and then one \"%s\" line, but found %d and %d; repair or "
             "remove that block by hand",
             begin_line, end_line, begins, ends);
    if (begins == 1 && end[-1] != '\n')
        start = with_preceding_line_end(top, start);
    return (struct divided_file){text, formatted("%s%s", between(text, start), end),
                                 between(start, end), (size_t)(start - text)};
}

struct divided_file block_find(const struct file *file)
{
    const struct divided_file second = cut_out(file->text, BEGIN SECOND_PART, END SECOND_PART);
    const struct divided_file first = cut_out(second.user_text, BEGIN, END);
    const char *block = formatted("%s%s", first.block, second.block);

    if (!*block)
        file_require_size(file->name, strlen(file->text), FILE_LIMIT);
    return (struct divided_file){file->text, first.user_text, block, first.place};
}

const char *block_removed_from(const char *text)
{
    return cut_out(cut_out(text, BEGIN SECOND_PART, END SECOND_PART).user_text, BEGIN, END)
        .user_text;
}

/* Supplies a start-up section for each key that has none. */
static const char *startup_key_lines(const CONF *user_config)
{
    const char *lines = "";

    for (const char *const *key = startup_keys; *key; key++)
        if (!startup_section(user_config, *key))
            lines = formatted("%s%s = " OWN_STARTUP "\n", lines, *key);
    return *lines ? formatted("[default]\n%s", lines) : "";
}

/* Adds this step to each start-up section. */
static const char *step_lines(const CONF *user_config, const char *step)
{
    const char *lines = "", *previous = NULL;

    for (const char *const *key = startup_keys; *key; key++) {
        const char *section = startup_section(user_config, *key);
        if (!section)
            section = OWN_STARTUP;
        if (!is_same(section, previous))
            lines = formatted("%s[%s]\n%s\n", lines, section, step);
        previous = section;
    }
    return lines;
}

/* A list of providers that begins with the default one. */
static const char *default_provider_lines(const char *list, const char *other_entries)
{
    return formatted(
        "# Naming any provider turns the implicit default one off, so it is named too.\n"
        "[%s]\ndefault = " OWN_DEFAULT "\n%s[" OWN_DEFAULT "]\nactivate = 1\n",
        list, other_entries);
}

/* Whether the line is "name =" or "[name]", as `closer` says, however it is spaced. */
static bool has_name(const char *line, const char *name, char closer)
{
    line += strspn(line, "[ \t");
    return skip_word(&line, name) && line[strspn(line, " \t")] == closer;
}

static const char *settings_lines(const char *old_block, const struct block_plan *plan)
{
    const char *lines = "activate = 1\n";
    bool in_settings = false;

    if (plan->module)
        lines = formatted("%smodule = \"%s\"\n", lines, plan->module);
    for (const char *next = old_block; *next; next = next_line(next)) {
        const char *line = trimmed_line(next);
        if (line[0] == '[' || is_same(line, END))
            in_settings = has_name(line, BLOCK_SETTINGS_SECTION, ']');
        else if (in_settings && !has_name(line, "activate", '=') &&
                 !(plan->module && has_name(line, "module", '=')) &&
                 !(plan->adds_legacy_names && has_name(line, SETTING_LEGACY_NAMES, '=')))
            lines = formatted("%s%s\n", lines, line);
    }
    return plan->adds_legacy_names ? formatted("%s" SETTING_LEGACY_NAMES " = yes\n", lines) : lines;
}

static const char *first_part(const char *old_block, const CONF *user_config,
                              const struct block_plan *plan)
{
    static const char seine_entry[] = "seine = " BLOCK_SETTINGS_SECTION "\n";
    const char *list = plan->defers_default ? formatted("[" OWN_LIST "]\n%s", seine_entry)
                                            : default_provider_lines(OWN_LIST, seine_entry);

    return formatted(
        "# \"seine-setup disable\" removes this block. Add only Seine's settings to it.\n"
        "%s%s%s[" BLOCK_SETTINGS_SECTION "]\n%s",
        startup_key_lines(user_config), step_lines(user_config, SEINE_STEP " = " OWN_LIST), list,
        settings_lines(old_block, plan));
}

static const char *second_part(const CONF *user_config)
{
    return formatted("# This comes last, so that your own providers keep their order.\n%s%s",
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
    const bool follows_unended_line =
        *after_byte_order_mark(before) && before[strlen(before) - 1] != '\n';
    const char *result = "";

    lines = formatted(BEGIN "%s\n%s[%s]\n" END "%s\n", marker_suffix, lines,
                      config_section_after(before), marker_suffix);
    for (; *lines; lines = next_line(lines)) {
        const char *line = between(lines, lines + strcspn(lines, "\n"));
        result = follows_unended_line ? formatted("%s%s%s", result, line_end, line)
                                      : formatted("%s%s%s", result, line, line_end);
    }
    return result;
}

struct divided_file block_insert(const struct divided_file *present, const CONF *user_config,
                                 const struct block_plan *plan)
{
    const char *user_text = present->user_text, *line_end = line_end_of(user_text);
    const char *after = user_text + plan->place, *before = between(user_text, after);
    const char *first = marked(first_part(present->block, user_config, plan), "", before, line_end);
    const char *text = formatted("%s%s%s", before, first, after);
    const char *second =
        plan->defers_default ? marked(second_part(user_config), SECOND_PART, text, line_end) : "";

    return (struct divided_file){formatted("%s%s", text, second), user_text,
                                 formatted("%s%s", first, second), plan->place};
}

static bool is_own(const CONF_VALUE *entry)
{
    if (is_same(entry->section, OWN_LIST) || is_same(entry->section, OWN_LAST_LIST))
        return is_same(entry->name, "default") || is_same(entry->name, "seine");
    if (is_same(entry->section, OWN_DEFAULT))
        return is_same(entry->name, "activate");
    return is_same(entry->section, BLOCK_SETTINGS_SECTION) || is_same(entry->name, SEINE_STEP) ||
           is_same(entry->name, DEFAULT_STEP) || is_same(entry->value, OWN_STARTUP);
}

static const char *dependence_on_block(const CONF *whole, const CONF *user_config)
{
    static const char *const own_sections[] = {OWN_STARTUP, OWN_LIST, OWN_LAST_LIST, OWN_DEFAULT};

    for (size_t i = 0; i < COUNT_OF(own_sections); i++)
        if (config_has_section(user_config, own_sections[i]))
            return formatted("[%s] belongs to seine-setup, but is used outside its block; move "
                             "those settings to a section of your own",
                             own_sections[i]);
    for (const CONF_VALUE *const *entry = config_all_entries(whole); *entry; entry++)
        if (!is_own(*entry) && !config_agrees(user_config, *entry))
            return formatted("%s depends on seine-setup's block; move your own lines and sections "
                             "below \"" END "\"",
                             config_quote(*entry));
    return NULL;
}

void block_require_self_contained(const CONF *whole, const CONF *user_config)
{
    const char *dependence = dependence_on_block(whole, user_config);
    if (dependence)
        fail(NULL, "%s", dependence);
}

const char *block_problem_in_new(const CONF *whole, const CONF *user_config)
{
    for (const CONF_VALUE *const *entry = config_entries(user_config, BLOCK_SETTINGS_SECTION);
         *entry; entry++)
        if (!config_agrees(whole, *entry))
            return formatted("the block would override %s", config_quote(*entry));
    return dependence_on_block(whole, user_config);
}
