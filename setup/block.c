#include "setup/block.h"

#include <string.h>

#include "setup/refuse.h"
#include "setup/startup.h"
#include "setup/text.h"

/* These are in users' files, so they never change. */
#define BEGIN "# BEGIN seine-setup"
#define END "# END seine-setup"
#define LIST_KEY "providers.seine"
#define OWN_PREFIX "seine_setup_"
#define OWN_STARTUP OWN_PREFIX "init"
#define OWN_LIST OWN_PREFIX "providers"
#define OWN_DEFAULT OWN_PREFIX "default"

struct parts block_find(const char *text)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    const char *top = text + (text_starts_with(text, byte_order_mark) ? 3 : 0);
    const char *start = top, *end = top;
    int begins = 0, ends = 0;

    for (const char *line = top; *line; line = text_next_line(line)) {
        const char *words = text_trimmed_line(line);
        if (text_equal(words, BEGIN)) {
            begins++;
            start = line;
        } else if (text_equal(words, END)) {
            ends++;
            end = text_next_line(line);
        }
    }
    if (begins != ends || begins > 1 || (begins == 1 && end <= start))
        refuse("expected one \"" BEGIN "\" line and then one \"" END "\" line, but found %d and "
               "%d; repair or remove that block by hand",
               begins, ends);
    return (struct parts){text_between(text, start), text_between(start, end), end};
}

const char *block_swap(const struct parts *parts, const char *block)
{
    return text_format("%s%s%s", parts->before, block, parts->after);
}

/* Points each start-up section at the block's list, and supplies one where there is none. */
static const char *startup_lines(const CONF *rest)
{
    const char *keys = "", *sections = "", *previous = NULL;

    for (const char *const *key = startup_keys; *key; key++) {
        const char *section = startup_section(rest, *key);
        if (!section) {
            section = OWN_STARTUP;
            keys = text_format("%s%s = %s\n", keys, *key, section);
        }
        if (!text_equal(section, previous))
            sections = text_format("%s[%s]\n" LIST_KEY " = " OWN_LIST "\n", sections, section);
        previous = section;
    }
    return text_format("%s%s%s", *keys ? "[default]\n" : "", keys, sections);
}

static bool sets(const char *line, const char *key)
{
    return text_starts_with(text_folded(line), text_format("%s=", key));
}

static const char *settings_lines(const char *old_block, const char *module, bool add_legacy_names)
{
    const char *lines = "activate = 1\n";
    bool in_settings = false;

    if (module)
        lines = text_format("%smodule = \"%s\"\n", lines, module);
    for (const char *next = old_block; *next; next = text_next_line(next)) {
        const char *line = text_trimmed_line(next);
        if (line[0] == '[' || text_equal(line, END))
            in_settings = text_starts_with(text_folded(line), "[" BLOCK_SETTINGS_SECTION "]");
        else if (in_settings && !sets(line, "activate") && !(module && sets(line, "module")) &&
                 !(add_legacy_names && sets(line, "legacy-names")))
            lines = text_format("%s%s\n", lines, line);
    }
    return add_legacy_names ? text_format("%slegacy-names = yes\n", lines) : lines;
}

static const char *with_line_ends_of(const char *model, const char *lines)
{
    const char *newline = strchr(model, '\n');
    const char *converted = "";

    if (!newline || newline == model || newline[-1] != '\r')
        return lines;
    for (; *lines; lines = text_next_line(lines))
        converted = text_format("%s%.*s\r\n", converted, (int)strcspn(lines, "\n"), lines);
    return converted;
}

const char *block_compose(const struct parts *parts, const CONF *rest, const char *module,
                          bool add_legacy_names)
{
    const char *block = text_format(
        BEGIN "\n"
              "# \"seine-setup disable\" removes this block. Add only Seine's settings to it.\n"
              "%s"
              "# Naming any provider turns the implicit default one off, so it is named too.\n"
              "[" OWN_LIST "]\n"
              "default = " OWN_DEFAULT "\n"
              "seine = " BLOCK_SETTINGS_SECTION "\n"
              "[" OWN_DEFAULT "]\n"
              "activate = 1\n"
              "[" BLOCK_SETTINGS_SECTION "]\n"
              "%s"
              "[default]\n" END "\n",
        startup_lines(rest), settings_lines(parts->block, module, add_legacy_names));
    return with_line_ends_of(block_swap(parts, ""), block);
}

static bool is_own(const CONF_VALUE *entry)
{
    if (text_equal(entry->section, OWN_LIST))
        return text_equal(entry->name, "default") || text_equal(entry->name, "seine");
    if (text_equal(entry->section, OWN_DEFAULT))
        return text_equal(entry->name, "activate");
    return text_equal(entry->section, BLOCK_SETTINGS_SECTION) ||
           text_equal(entry->name, LIST_KEY) || text_equal(entry->value, OWN_STARTUP);
}

void block_require_self_contained(const CONF *whole, const CONF *rest)
{
    for (const char *const *section = config_sections(whole); *section; section++) {
        if (text_starts_with(*section, OWN_PREFIX) && config_has_section(rest, *section))
            refuse("[%s] belongs to seine-setup, but is used outside its block; move those "
                   "settings to a section of your own",
                   *section);
        for (const CONF_VALUE *const *entry = config_entries(whole, *section); *entry; entry++)
            if (!is_own(*entry) &&
                !text_equal((*entry)->value, config_value(rest, *section, (*entry)->name)))
                refuse("\"%s = %s\" in [%s] depends on seine-setup's block; move your own lines "
                       "and sections below \"" END "\"",
                       (*entry)->name, (*entry)->value, *section);
    }
}
