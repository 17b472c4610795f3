/* seine keygen. */
#include <openssl/rand.h>

#include "command/commands.h"
#include "command/common/options.h"
#include "command/common/report.h"
#include "command/sealed/key_text.h"
#include "command/sealed/source.h"
#include "library/layer/context.h"
#include "os/process.h"

static const char help[] =
    "Usage: seine keygen [-o FILE]\n"
    "\n"
    "Writes a key of 32 random bytes, for --key-file. Keep a copy apart from the files that\n"
    "it protects: without the key, nothing opens them.\n"
    "\n"
    "  -o, --output FILE         write a new FILE that only you can read; none is replaced\n"
    "  -h, --help, --version\n"
    "\n"
    "Example:\n"
    "  seine keygen -o backup.key\n";

int keygen_command(int argc, char **argv)
{
    static const struct option names[] = {BASIC_OPTIONS, {0}};
    static const struct syntax syntax = {SHARED_LETTERS, names, help, false};
    struct options options = {0};
    struct output output;
    uint8_t key[MIN_KEY_FILE];

    (void)next_option(&options, &syntax, argc, argv);
    if (options.operand_count > 0)
        refuse_usage("name the key file with -o, as in: -o %s", quoted(options.operands[0]));
    os_survive_closed_pipes();
    output_open(&output, options.output, EXISTING_ALWAYS_STAYS);
    output_refuse_terminal(&output, "a key");
    if (output.facts.kind == OS_DISK)
        refuse(output.name, "a key is not written over a disk; name a new file");
    if (output.facts.kind == OS_REGULAR && output.facts.size > 0)
        refuse(output.name, "the file is not empty, and a key never changes one; name a new file");

    /* Random bytes can happen to be text, which `encrypt` would refuse. */
    do
        require(RAND_priv_bytes_ex(library(), key, sizeof key, 0) > 0);
    while (key_is_guessable_text(&(struct bytes){key, sizeof key}));
    output_write(&output, key, sizeof key);
    OPENSSL_cleanse(key, sizeof key);
    output_commit(&output);
    return 0;
}
