#include "provider/settings.h"

#include <openssl/params.h>
#include <stdio.h>
#include <string.h>

#include "os/host.h"
#include "provider/config_rules.h"

static void reject(struct settings *settings, const char *name, const char *value,
                   const char *choices)
{
    if (settings_are_valid(settings))
        (void)snprintf(settings->problem, sizeof settings->problem, "%s is \"%.60s\"; use %s", name,
                       value, choices);
}

static bool read_boolean(struct settings *settings, const char *name, const char *value)
{
    const enum config_boolean answer = config_read_boolean(value);
    if (answer == CONFIG_NOT_BOOLEAN)
        reject(settings, name, value, "yes or no");
    return answer == CONFIG_YES;
}

static void cap_cpu(struct settings *settings, const char *name, const char *value)
{
    if (!value)
        return;
    for (const struct cpu_level *level = cpu_levels; level->name; level++) {
        if (config_is_word(value, level->name)) {
            settings->cpu &= level->allows;
            return;
        }
    }
    reject(settings, name, value, "portable, ssse3, avx2, avx512 or neon");
}

/* The tables need a no from the configuration or the environment, and a yes from neither. */
static bool choose_constant_time(struct settings *settings, const char *configured)
{
    char variable[64];
    const bool has_variable =
        os_read_trusted_variable("SEINE_CONSTANT_TIME", variable, sizeof variable);
    const bool configured_yes = read_boolean(settings, "constant-time", configured);
    const bool variable_yes =
        has_variable && read_boolean(settings, "SEINE_CONSTANT_TIME", variable);

    return configured_yes || variable_yes || (!configured && !has_variable);
}

void settings_read(struct settings *settings, const OSSL_CORE_HANDLE *handle,
                   OSSL_FUNC_core_get_params_fn *get_core_params)
{
    char *cpu = NULL, *constant_time = NULL, *legacy_names = NULL;
    char variable[64];
    OSSL_PARAM params[] = {
        OSSL_PARAM_utf8_ptr("cpu", &cpu, 0),
        OSSL_PARAM_utf8_ptr("constant-time", &constant_time, 0),
        OSSL_PARAM_utf8_ptr("legacy-names", &legacy_names, 0),
        OSSL_PARAM_END,
    };

    *settings = (struct settings){.cpu = cpu_detect()};
    if (!get_core_params || !get_core_params(handle, params))
        (void)snprintf(settings->problem, sizeof settings->problem,
                       "OpenSSL did not pass on the settings");
    cap_cpu(settings, "cpu", cpu);
    if (os_read_trusted_variable("SEINE_CPU", variable, sizeof variable))
        cap_cpu(settings, "SEINE_CPU", variable);
    settings->constant_time = choose_constant_time(settings, constant_time);
    settings->legacy_names = read_boolean(settings, "legacy-names", legacy_names);
}

bool settings_are_equal(const struct settings *a, const struct settings *b)
{
    return a->cpu == b->cpu && a->constant_time == b->constant_time &&
           a->legacy_names == b->legacy_names && strcmp(a->problem, b->problem) == 0;
}
