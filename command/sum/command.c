/* seine sum, or skeinsum. */
#include "command/commands.h"
#include "command/common/input.h"
#include "command/common/report.h"
#include "command/sum/check.h"
#include "command/sum/manifest.h"
#include "command/sum/walk.h"
#include "os/terminal.h"

struct listing {
    const struct sum_request *request;
    struct printer *printer;
    struct walk walk;
    bool succeeded;
};

static enum taken next_file(void *job, struct entry *entry)
{
    struct listing *listing = job;

    entry->algorithm = listing->request->algorithm;
    return walk_next(&listing->walk, entry);
}

static void print_digest(struct text *line, const struct entry *entry)
{
    static const char digits[] = "0123456789abcdef";
    char *out = line->data + line->length;

    for (size_t i = 0; i < entry->algorithm.bits / 8; i++) {
        *out++ = digits[entry->digest[i] >> 4];
        *out++ = digits[entry->digest[i] & 15];
    }
    *out = '\0';
    line->length = (size_t)(out - line->data);
}

static void print_checksum(void *job, const struct entry *entry)
{
    struct listing *listing = job;
    const struct sum_request *request = listing->request;
    const bool escapes = !request->ends_with_nul && name_needs_escapes(entry->path);

    if (entry->error) {
        complain(entry->path, "%s", input_error_text(entry->error));
        listing->succeeded = false;
        return;
    }
    if (entry->was_empty_pipe)
        listing->printer->output.keeps_old_file = true;

    struct text *line = printer_begin_line(listing->printer, entry->path);
    text_add(line, escapes ? "\\" : "");
    if (request->tags) {
        char tag[MAX_ALGORITHM_NAME];
        algorithm_tag(tag, entry->algorithm);
        text_print(line, "%s (", tag);
        print_name(listing->printer, entry->path, escapes);
        text_add(line, ") = ");
        print_digest(line, entry);
    } else {
        print_digest(line, entry);
        text_add(line, request->marks_binary ? " *" : "  ");
        print_name(listing->printer, entry->path, escapes);
    }
    printer_end_line(listing->printer, request->ends_with_nul ? '\0' : '\n');
}

static bool print_checksums(const struct sum_request *request, struct printer *printer)
{
    struct listing listing = {request, printer, {request->paths, request->recurses, NULL}, true};

    batch_run(&(struct batch){&request->settings, &printer->output, request->options.threads,
                              &listing, next_file, print_checksum});
    return listing.succeeded;
}

static bool check_manifests(const struct sum_request *request, struct printer *printer)
{
    bool passed = true;

    for (const char *const *path = request->paths; *path; path++)
        passed = check_manifest(request, printer, *path) && passed;
    return passed;
}

static void start_progress(const struct sum_request *request)
{
    const bool is_typed = strcmp(request->paths[0], "-") == 0 && os_is_terminal(OS_STANDARD_INPUT);
    struct os_facts facts;
    const bool knows_total = !request->checks && !request->paths[1] &&
                             look_at_input(request->paths[0], &facts) && facts.kind == OS_REGULAR;

    if (!request->options.quiet && request->verbosity != SAY_NOTHING && !is_typed)
        progress_start(knows_total ? facts.size : UNKNOWN_SIZE);
}

/* Without -o, the output may be among the files, as in `skeinsum * >SUMS`. */
static void protect_inputs(const struct sum_request *request)
{
    const char *output = request->options.output;

    for (const char *const *path = request->paths; output && *path; path++)
        output_protect(output, *path, "input");
    output_protect(output, request->options.key_file, "key file");
}

int sum_command(int argc, char **argv)
{
    struct sum_request request;
    struct printer printer;

    read_sum_request(&request, argc, argv);
    start_progress(&request);
    protect_inputs(&request);
    printer_open(&printer, request.options.output, request.options.existing);
    if (!request.settings.key.data)
        output_publish(&printer.output);
    const bool succeeded = (request.checks ? check_manifests : print_checksums)(&request, &printer);
    progress_stop();
    if (!succeeded && request.recurses && output_is_provisional(&printer.output))
        complain(printer.output.name,
                 "not written, since it would lack files; to keep the rest, use standard output");
    printer_close(&printer, succeeded);
    bytes_free(&request.settings.key);
    return !succeeded;
}
