#include "command/common/transfer.h"

#include "command/common/report.h"
#include "os/process.h"
#include "os/terminal.h"

void transfer_open(struct transfer *transfer, const struct options *options, const char *path,
                   const char *secret_file, enum product product)
{
    os_survive_closed_pipes();
    *transfer = (struct transfer){.options = options};
    output_protect(options->output, path, "input");
    output_protect(options->output, secret_file, "file with the secret");
    if (path)
        input_open(&transfer->input, path);
    output_open(&transfer->output, options->output, options->existing);
    if (product == CIPHERTEXT)
        output_refuse_terminal(&transfer->output, "ciphertext");
    transfer->output.refuses_controls = !options->force;
}

void transfer_open_in_place(struct transfer *transfer, const struct options *options,
                            const char *path)
{
    struct os_facts facts;

    /* The check comes first, since opening a FIFO would wait for its writer. */
    if (os_descriptor_named(path) >= 0 ||
        (os_look_at_path(path, &facts) && facts.kind != OS_REGULAR))
        refuse(path, "only a regular file can be replaced; name an output with -o");
    *transfer = (struct transfer){.options = options};
    input_open(&transfer->input, path);
    if (transfer->input.facts.hard_links > 1)
        refuse(path, "the file has other hard links, which would keep the old secret; remove "
                     "them, or write elsewhere with -o");
    output_open_in_place(&transfer->output, path, &transfer->input.facts);
}

void transfer_start(const struct transfer *transfer)
{
    if (!transfer->options->quiet && !transfer->output.is_terminal &&
        !os_is_terminal(transfer->input.file))
        progress_start(transfer->input.expected);
}

void transfer_finish(struct transfer *transfer)
{
    input_check(&transfer->input);
    input_close(&transfer->input);
    transfer->output.keeps_old_file = input_was_empty_pipe(&transfer->input);
    output_commit(&transfer->output);
    progress_stop();
}
