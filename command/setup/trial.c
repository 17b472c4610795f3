#include "command/setup/trial.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "command/setup/child.h"
#include "command/setup/file.h"
#include "command/setup/probe.h"
#include "command/setup/text.h"

enum {
    EXIT_CANNOT_RUN = 127
};

/* TLS needs libssl, which this program does not link. */
static int list_tls_ciphers(void)
{
    const char *program = access(SEINE_OPENSSL, X_OK) == 0 ? SEINE_OPENSSL : "openssl";

    (void)execlp(program, "openssl", "ciphers", "-s", (char *)NULL);
    perror("cannot run the openssl command");
    return EXIT_CANNOT_RUN;
}

static struct child_result run_with(const char *text, int (*function)(void))
{
    const struct scratch_file scratch = file_write_scratch(text);
    const struct child_result result = child_run(scratch.path, function);
    file_remove_scratch(&scratch);
    return result;
}

/* A later line wins. Two line ends, since the last line may end in a backslash. */
static const char *with_override(const char *text, const char *section, const char *line)
{
    return text_format("%s\n\n[%s]\n%s\n", text, section, line);
}

static const char *find_fact(const char *facts, const char *key)
{
    const char *label = text_format("\n%s\t", key), *found = strstr(facts, label);
    return found ? text_trimmed_line(found + strlen(label)) : NULL;
}

const char *trial_fact(const struct trial *trial, const char *key)
{
    return find_fact(trial->facts, key);
}

bool trial_has_provider(const struct trial *trial, const char *name)
{
    return trial_fact(trial, text_format(PROBE_PROVIDER "%s", name)) != NULL;
}

static void find_module_errors(struct trial *trial, const char *text)
{
    const struct child_result strict =
        run_with(with_override(text, "default", "config_diagnostics = 1"), probe_startup);

    trial->module_errors =
        strict.failure ? strict.failure : find_fact(strict.output, PROBE_START_FAILURE);
}

static void find_tls_ciphers(struct trial *trial, const char *text)
{
    const struct child_result ciphers = run_with(text, list_tls_ciphers);

    trial->tls_ciphers = ciphers.failure ? NULL : ciphers.output;
    if (ciphers.exit_status == EXIT_CANNOT_RUN)
        trial->failure = text_trimmed_line(ciphers.output);
}

struct trial trial_run(const char *text)
{
    const struct child_result probe = run_with(text, probe_everything);
    struct trial trial = {.facts = ""};

    if (probe.failure) {
        trial.failure = text_format("a program that uses OpenSSL ends with: %s", probe.failure);
        return trial;
    }
    trial.facts = probe.output;
    find_module_errors(&trial, text);
    trial.failure = trial_fact(&trial, PROBE_START_FAILURE);
    trial.starts = !trial.failure;
    if (trial.starts) {
        trial.failure = trial_fact(&trial, PROBE_FAILURE);
        trial.seine_info = trial_fact(&trial, PROBE_SEINE_INFO);
        trial.seine_failure = trial_fact(&trial, PROBE_SEINE_FAILURE);
        trial.legacy_names = trial_fact(&trial, PROBE_NAMES_REPORT);
        trial.missing_names = trial_fact(&trial, PROBE_NAMES_MISSING);
        find_tls_ciphers(&trial, text);
    }
    return trial;
}

struct trial trial_run_as_node(const char *text)
{
    return trial_run(with_override(text, "default", "openssl_conf = ${nodejs_conf}"));
}

const char *trial_text_without_module(const char *text, const char *settings_section)
{
    return with_override(text, settings_section, "module = /dev/null/absent");
}

bool trial_host_activates_on(const char *value)
{
    const char *text = text_format("openssl_conf = start\n[start]\nproviders = list\n"
                                   "[list]\nnull = tested\n[tested]\nactivate = %s\n",
                                   value);
    return find_fact(run_with(text, probe_everything).output, PROBE_PROVIDER "null") != NULL;
}
