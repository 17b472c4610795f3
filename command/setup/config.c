#include "command/setup/config.h"

#include <errno.h>
#include <openssl/conferr.h>
#include <openssl/err.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "command/common/report.h"
#include "command/setup/lines.h"

#define INCLUDE ".include"

enum {
    SECONDS_FOR_A_STATEMENT = 5,
    /* OpenSSL follows a loop of includes until it runs out of descriptors. */
    MAX_DESCRIPTORS = 256,
    /* OpenSSL's queue holds this many errors, and drops older ones. */
    MAX_ERRORS = 15,
};

/* OpenSSL has no hook for an .include, so a callback notes which statement it is reading. */
static struct parser {
    const char *statement, *rest, *end;
    const char *last_include; /* as a message shows it */
    const char *first_loop;   /* a statement, or NULL */
} parser;

/* fail() neither allocates nor takes a lock that the parser could hold. */
static void give_up(int signal_number)
{
    (void)signal_number;
    fail(NULL,
         "OpenSSL does not finish reading \"%s\"; remove that line, or the FIFO, device or loop "
         "that it leads to",
         parser.last_include);
}

/*
 * The parser passes over an .include that fails, but leaves the error on the queue. On the way out
 * of a loop, one missing file may fail so often that it pushes the loop's own error off.
 */
static bool errors_show_loop(void)
{
    const char *seen = "", *detail = "";
    bool has_repeat = false;
    int count = 0;

    for (unsigned long error; (error = ERR_get_error_all(NULL, NULL, NULL, &detail, NULL)) != 0;) {
        if (ERR_GET_REASON(error) ==
            (ERR_SYSTEM_ERROR(error) ? EMFILE : CONF_R_RECURSIVE_DIRECTORY_INCLUDE))
            return true;
        has_repeat |= *detail && strstr(seen, detail);
        seen = formatted("%s%s", seen, detail);
        count++;
    }
    return has_repeat && count >= MAX_ERRORS;
}

static long follow_parser(BIO *source, int operation, const char *buffer, size_t size, int number,
                          long long_number, int result, size_t *done)
{
    (void)buffer, (void)size, (void)number, (void)long_number, (void)done;
    if (operation != BIO_CB_GETS || parser.end - BIO_pending(source) < parser.rest)
        return result;
    (void)alarm(SECONDS_FOR_A_STATEMENT);
    if (!parser.first_loop && errors_show_loop())
        parser.first_loop = parser.statement;
    parser.statement = parser.rest;
    parser.rest = next_statement(parser.statement);
    if (memmem(parser.statement, (size_t)(parser.rest - parser.statement), INCLUDE,
               strlen(INCLUDE)))
        parser.last_include = shown(trimmed_line(parser.statement));
    return result;
}

static struct parsed run_parser(const char *text)
{
    CONF *config = NCONF_new(NULL);
    BIO *source = BIO_new_mem_buf(text, -1);
    struct rlimit usual;
    long line = 0;

    require(config && source && getrlimit(RLIMIT_NOFILE, &usual) == 0);
    parser = (struct parser){text, text, text + strlen(text), INCLUDE, NULL};
    BIO_set_callback_ex(source, follow_parser);
    ERR_clear_error();
    (void)sigaction(SIGALRM, &(struct sigaction){.sa_handler = give_up}, NULL);
    (void)setrlimit(RLIMIT_NOFILE, &(struct rlimit){MAX_DESCRIPTORS, usual.rlim_max});
    const bool is_valid = NCONF_load_bio(config, source, &line) > 0;
    (void)alarm(0);
    (void)setrlimit(RLIMIT_NOFILE, &usual);
    if (is_valid)
        return (struct parsed){.text = text, .config = config};

    const char *reason = ERR_reason_error_string(ERR_peek_last_error());
    return (struct parsed){.text = text,
                           .problem = formatted("%s at line %ld, counting the lines of included "
                                                "files",
                                                reason ? reason : "an error", line)};
}

static const char *escaped(const char *value)
{
    char *result = allocate(2 * strlen(value) + 1, 1);

    for (char *to = result; *value; value++) {
        if (strchr("\"\\", *value))
            *to++ = '\\';
        *to++ = *value;
    }
    return result;
}

/* Lines that give `part` the settings of `whole`. */
static const char *missing_lines(const CONF *part, const CONF *whole)
{
    const char *lines = "";

    for (const CONF_VALUE *const *entry = config_all_entries(whole); *entry; entry++)
        if (!config_agrees(part, *entry))
            lines = formatted("%s\n\n[%s]\n%s = \"%s\"", lines, (*entry)->section, (*entry)->name,
                              escaped((*entry)->value));
    return lines;
}

struct parsed config_try_parse(const char *text)
{
    const struct parsed whole = run_parser(text);
    const char *loop = parser.first_loop;
    if (!loop)
        return whole;

    /* A copy that kept the line would read the real file, and the block in it. */
    struct parsed rest =
        config_try_parse(formatted("%s%s", between(text, loop), next_statement(loop)));
    if (rest.config && whole.config)
        rest = run_parser(formatted("%s%s", rest.text, missing_lines(rest.config, whole.config)));
    rest.loop = formatted("\"%s\" leads to a file that includes itself, or to a folder that is "
                          "included from within one; remove that .include",
                          shown(trimmed_line(loop)));
    return rest;
}

struct parsed config_parse(const char *text, const char *name)
{
    const struct parsed parsed = config_try_parse(text);
    if (!parsed.config)
        fail(NULL, "OpenSSL cannot parse %s: %s", name, parsed.loop ? parsed.loop : parsed.problem);
    return parsed;
}

const char *config_section_after(const char *text)
{
    const CONF *config =
        config_parse(formatted("%s\n\nseine_setup_mark =\n", text), "the lines above the block")
            .config;

    for (const CONF_VALUE *const *entry = config_all_entries(config); *entry; entry++)
        if (is_same((*entry)->name, "seine_setup_mark"))
            return (*entry)->section;
    return "default";
}

static size_t append_entries(const CONF_VALUE ***list, size_t count, const CONF *config,
                             const char *section)
{
    STACK_OF(CONF_VALUE) *entries = section ? NCONF_get_section(config, section) : NULL;

    for (int i = 0; i < sk_CONF_VALUE_num(entries); i++) {
        (*list)[count++] = sk_CONF_VALUE_value(entries, i);
        *list = (const CONF_VALUE **)grow((void *)*list, count, sizeof(const CONF_VALUE *));
    }
    (*list)[count] = NULL;
    return count;
}

const CONF_VALUE *const *config_entries(const CONF *config, const char *section)
{
    const CONF_VALUE **list = allocate(1, sizeof(const CONF_VALUE *));
    append_entries(&list, 0, config, section);
    return list;
}

const CONF_VALUE *const *config_all_entries(const CONF *config)
{
    STACK_OF(OPENSSL_CSTRING) *sections = NCONF_get_section_names(config);
    const CONF_VALUE **list = allocate(1, sizeof(const CONF_VALUE *));
    size_t count = 0;

    require(sections);
    for (int i = 0; i < sk_OPENSSL_CSTRING_num(sections); i++)
        count = append_entries(&list, count, config, sk_OPENSSL_CSTRING_value(sections, i));
    return list;
}

bool config_has_section(const CONF *config, const char *section)
{
    return NCONF_get_section(config, section) != NULL;
}

const char *config_value(const CONF *config, const char *section, const char *name)
{
    STACK_OF(CONF_VALUE) *entries = section ? NCONF_get_section(config, section) : NULL;

    for (int i = 0; i < sk_CONF_VALUE_num(entries); i++)
        if (is_same(sk_CONF_VALUE_value(entries, i)->name, name))
            return sk_CONF_VALUE_value(entries, i)->value;
    return NULL;
}

bool config_agrees(const CONF *config, const CONF_VALUE *entry)
{
    return is_same(entry->value, config_value(config, entry->section, entry->name));
}

const char *config_quote(const CONF_VALUE *entry)
{
    return shown(formatted("\"%s = %s\" in [%s]", entry->name, entry->value, entry->section));
}
