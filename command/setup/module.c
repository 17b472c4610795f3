#include "command/setup/module.h"

#include <dlfcn.h>
#include <errno.h>
#include <openssl/crypto.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command/setup/lines.h"

static const char *search_folder(void)
{
    const char *folder = getenv("OPENSSL_MODULES");
    return folder ? folder : OPENSSL_info(OPENSSL_INFO_MODULES_DIR);
}

/* A path from OPENSSL_MODULES is never written down: every program would then run code from it. */
const char *module_path_to_name(void)
{
    if (getenv("OPENSSL_MODULES") || is_same(search_folder(), SEINE_MODULES_FOLDER))
        return NULL;
    return SEINE_MODULES_FOLDER "/" SEINE_MODULE_FILE;
}

const char *module_problem(const CONF *config, const char *section, const char *startup_error)
{
    const char *path = config_value(config, section, "module");
    const char *origin = "";

    if (!path)
        path = SEINE_MODULE_FILE;
    if (path[0] != '/') {
        path = formatted("%s/%s", search_folder(), path);
        origin = getenv("OPENSSL_MODULES") ? " (the folder comes from OPENSSL_MODULES)" : "";
    }
    const char *name = shown(path);
    if (access(path, R_OK) != 0)
        return formatted("cannot read %s: %s%s", name, strerror(errno), origin);

    void *module = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!module)
        return formatted("the module does not load: %s", shown(dlerror()));
    if (!dlsym(module, "OSSL_provider_init"))
        return formatted("%s is not an OpenSSL provider", name);
    if (startup_error)
        return formatted("OpenSSL stops reading its configuration after this: %s", startup_error);
    return formatted("%s loads, but OpenSSL does not activate it", name);
}
