#include "command/common/transfer.h"

#include <signal.h>
#include <unistd.h>

void transfer_open(struct transfer *transfer, const struct options *options, const char *path,
                   const char *secret_file, bool encrypting)
{
    /* A closed pipe then gets a message and a status like any other failed write. */
    (void)signal(SIGPIPE, SIG_IGN);

    transfer->options = options;
    output_protect(options->output, path, "input");
    output_protect(options->output, secret_file, "file with the secret");
    input_open(&transfer->input, path);
    output_open(&transfer->output, options->output, options->force);
    if (encrypting)
        output_refuse_terminal(&transfer->output);
}

void transfer_start(const struct transfer *transfer)
{
    if (!transfer->options->quiet && !isatty(transfer->output.file) &&
        !isatty(transfer->input.file))
        progress_start(transfer->input.expected);
}

void transfer_finish(struct transfer *transfer)
{
    input_check(&transfer->input);
    input_close(&transfer->input);
    output_commit(&transfer->output);
    progress_stop();
}
