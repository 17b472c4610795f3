#include "setup/trial.h"

#include <string.h>
#include <unistd.h>

#include "setup/file.h"
#include "setup/openssl_command.h"
#include "setup/refuse.h"
#include "setup/text.h"

#define RUN(path, ...) openssl_run(path, (const char *const[]){"openssl", __VA_ARGS__, NULL})

static const char *provider_heading(const char *name)
{
    return text_format("\n  %s\n", name);
}

bool trial_has_provider(const struct trial *trial, const char *name)
{
    return strstr(trial->listing, provider_heading(name)) != NULL;
}

/* Found by Seine's full name, since a hand-written file may load it under any key. */
static const char *seine_info(const char *listing)
{
    static const char label[] = "build info: ";
    const char *seine = strstr(listing, "name: Seine");
    const char *info = seine ? strstr(seine, label) : NULL;
    return info ? text_trimmed_line(info + strlen(label)) : NULL;
}

static const char *seine_failure(const char *path, const char *info)
{
    const char *bad_setting = strstr(info, "bad setting");
    return bad_setting ? bad_setting : RUN(path, "dgst", "-skein512").failure;
}

struct trial trial_run(const char *text)
{
    const char *path = file_write_scratch(text);
    const struct outcome listing = RUN(path, "list", "-providers", "-verbose");
    struct trial trial = {.listing = "", .failure = listing.failure};

    if (!listing.failure) {
        const struct outcome ciphers = RUN(path, "ciphers", "-s");
        trial.listing = listing.output;
        trial.tls_ciphers = ciphers.failure ? NULL : ciphers.output;
        trial.failure = RUN(path, "rand", "-hex", "16").failure;
        if (!trial.failure)
            trial.failure = RUN(path, "dgst", "-sha256").failure;
        trial.seine_info = seine_info(listing.output);
        if (trial.seine_info)
            trial.seine_failure = seine_failure(path, trial.seine_info);
    }
    (void)unlink(path);
    return trial;
}

struct trial trial_run_without_module(const char *text, const char *section)
{
    /* Two line ends, since the last line may end in a backslash. */
    return trial_run(text_format("%s\n\n[%s]\nmodule = /dev/null/seine.so\n", text, section));
}

void trial_require_no_loss(const struct trial *before, const struct trial *after)
{
    if (*after->listing && trial_has_provider(before, "default") &&
        !trial_has_provider(after, "default"))
        refuse("the change would turn off the default provider; activate it in your own list of "
               "providers first");
    if (after->failure && !before->failure)
        refuse("the change would break OpenSSL: %s", after->failure);
    if (before->tls_ciphers && !text_equal(before->tls_ciphers, after->tls_ciphers))
        refuse("the change would alter the TLS ciphers that \"openssl ciphers -s\" lists");

    for (const char *line = before->listing; *line; line = text_next_line(line)) {
        if (strspn(line, " ") != 2)
            continue;
        const char *name = text_trimmed_line(line);
        if (!text_equal(name, "seine") && !trial_has_provider(after, name))
            refuse("the change would turn off the provider \"%s\"", name);
    }
}
