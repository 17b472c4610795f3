#include "command/setup/trial.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command/common/report.h"
#include "command/setup/lines.h"
#include "command/setup/probe.h"
#include "os/child.h"
#include "os/file.h"
#include "os/process.h"

enum {
    /* Another provider may wait for a device or a PIN. */
    SECONDS_ALLOWED = 60,
    EXIT_CANNOT_RUN = 127,
};

struct outcome {
    const char *output;  /* standard output and standard error together */
    const char *failure; /* how the child ended, if not with status 0 */
    struct os_ending ending;
};

/* A private copy of a configuration, which a child can open by its path. */
struct copy {
    const char *path;
    int file;
    bool has_name;
};

static int (*child_job)(void);

/* TLS needs libssl, which this program does not link. */
static int list_tls_ciphers(void)
{
    const char *program = access(SEINE_OPENSSL, X_OK) == 0 ? SEINE_OPENSSL : "openssl";

    (void)execlp(program, "openssl", "ciphers", "-s", (char *)NULL);
    perror("cannot run the openssl command");
    return EXIT_CANNOT_RUN;
}

/* With no name, not even SIGKILL leaves the copy behind. Without /proc, it needs the name. */
static struct copy write_copy(const char *text)
{
    const char *variable = getenv("TMPDIR"), *folder = variable && *variable ? variable : "/tmp";
    char *name = duplicate_string(formatted("%s/seine-setup-XXXXXX", folder));

    os_hold_signals();
    const int file = mkstemp(name), cause = errno;
    const char *link = formatted("/proc/self/fd/%d", file);
    const bool has_name = file >= 0 && (access(link, R_OK) != 0 || unlink(name) != 0);
    os_release_signals();
    if (file >= 0 && os_write(file, text, strlen(text)))
        return (struct copy){has_name ? name : link, file, has_name};

    const char *reason = strerror(file < 0 ? cause : errno);
    if (has_name)
        (void)unlink(name);
    fail(NULL, "cannot write a trial file in %s: %s", shown(folder), reason);
}

static int run_job_unattended(void)
{
    const int input = open("/dev/null", O_RDONLY | O_CLOEXEC);

    if (dup2(input, STDIN_FILENO) < 0 || dup2(STDOUT_FILENO, STDERR_FILENO) < 0)
        return EXIT_FAILURE;
    (void)signal(SIGTERM, SIG_DFL);
    (void)signal(SIGALRM, SIG_DFL);
    (void)alarm(SECONDS_ALLOWED);
    return child_job();
}

/* A process loads its configuration once, so each look at one needs a child of its own. */
static struct outcome run_with(const char *text, int (*job)(void))
{
    const struct copy copy = write_copy(text);
    struct os_ending ending;
    char *output = NULL;
    size_t room = 0;

    child_job = job;
    const int child =
        setenv("OPENSSL_CONF", copy.path, 1) == 0 ? os_child_call(run_job_unattended) : -1;
    FILE *stream = child < 0 ? NULL : fdopen(child, "r");
    const bool has_output = stream && getdelim(&output, &room, '\0', stream) > 0;
    const bool has_ended = stream && fclose(stream) == 0 && os_child_wait(&ending);
    const int cause = errno;

    if (copy.has_name)
        (void)unlink(copy.path);
    (void)os_close(copy.file);
    if (!has_ended)
        fail(NULL, "cannot run a trial: %s", strerror(cause));

    const char *failure =
        ending.by_signal ? strsignal(ending.number) : formatted("exit status %d", ending.number);
    return (struct outcome){has_output ? output : "", ending.number ? failure : NULL, ending};
}

/* A later line wins. Two line ends, since the last line may end in a backslash. */
static const char *with_override(const char *text, const char *section, const char *line)
{
    return formatted("%s\n\n[%s]\n%s\n", text, section, line);
}

static const char *find_fact(const char *facts, const char *key)
{
    const char *label = formatted("\n%s\t", key), *found = strstr(facts, label);
    return found ? shown(trimmed_line(found + strlen(label))) : NULL;
}

const char *trial_fact(const struct trial *trial, const char *key)
{
    return find_fact(trial->facts, key);
}

bool trial_has_provider(const struct trial *trial, const char *name)
{
    return trial_fact(trial, formatted(PROBE_PROVIDER "%s", name)) != NULL;
}

static void find_module_errors(struct trial *trial, const char *text)
{
    const struct outcome strict =
        run_with(with_override(text, "default", "config_diagnostics = 1"), probe_startup);

    trial->module_errors =
        strict.failure ? strict.failure : find_fact(strict.output, PROBE_START_FAILURE);
}

static void find_tls_ciphers(struct trial *trial, const char *text)
{
    const struct outcome ciphers = run_with(text, list_tls_ciphers);

    trial->tls_ciphers = ciphers.failure ? NULL : ciphers.output;
    if (ciphers.ending.number == EXIT_CANNOT_RUN)
        trial->failure = trimmed_line(ciphers.output);
}

struct trial trial_run(const char *text)
{
    const struct outcome probe = run_with(text, probe_everything);
    struct trial trial = {.facts = ""};

    if (probe.failure) {
        trial.failure = formatted("a program that uses OpenSSL ends with: %s", probe.failure);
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
    const char *text = formatted("openssl_conf = start\n[start]\nproviders = list\n"
                                 "[list]\nnull = tested\n[tested]\nactivate = %s\n",
                                 value);
    return find_fact(run_with(text, probe_everything).output, PROBE_PROVIDER "null") != NULL;
}
