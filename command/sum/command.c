/* seine sum, or skeinsum. */
#include <unistd.h>

#include "command/commands.h"
#include "command/common/input.h"
#include "command/common/report.h"
#include "command/sum/batch.h"
#include "command/sum/check.h"
#include "command/sum/manifest.h"

struct listing {
    const struct sum_request *request;
    struct printer *printer;
    const char *const *next_path;
    bool succeeded;
};

static enum taken next_file(void *job, struct entry *entry)
{
    struct listing *listing = job;
    const char *path = *listing->next_path++;

    entry->path = duplicate(path, strlen(path) + 1);
    entry->algorithm = listing->request->algorithm;
    return *listing->next_path ? TOOK_ONE : TOOK_LAST;
}

static void print_digest(FILE *line, const struct entry *entry)
{
    static const char digits[] = "0123456789abcdef";

    for (size_t i = 0; i < entry->algorithm.bits / 8; i++) {
        (void)putc_unlocked(digits[entry->digest[i] >> 4], line);
        (void)putc_unlocked(digits[entry->digest[i] & 15], line);
    }
}

static void print_checksum(void *job, const struct entry *entry)
{
    struct listing *listing = job;
    const struct sum_request *request = listing->request;
    const bool escapes = !request->ends_with_nul && name_needs_escapes(entry->path);
    FILE *line = listing->printer->line;

    if (entry->error) {
        complain(entry->path, "%s", input_error_text(entry->error));
        listing->succeeded = false;
        return;
    }
    (void)fputs(escapes ? "\\" : "", line);
    if (request->tags) {
        char tag[MAX_ALGORITHM_NAME];
        algorithm_tag(tag, entry->algorithm);
        (void)fprintf(line, "%s (", tag);
        print_name(listing->printer, entry->path, escapes);
        (void)fputs(") = ", line);
        print_digest(line, entry);
    } else {
        print_digest(line, entry);
        (void)fputs(request->marks_binary ? " *" : "  ", line);
        print_name(listing->printer, entry->path, escapes);
    }
    printer_end_line(listing->printer, request->ends_with_nul ? '\0' : '\n');
}

static bool print_checksums(const struct sum_request *request, struct printer *printer)
{
    struct listing listing = {request, printer, request->paths, true};

    batch_run(&(struct batch){&request->settings, request->options.threads, &listing, next_file,
                              print_checksum});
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
    const bool is_typed = strcmp(request->paths[0], "-") == 0 && isatty(STDIN_FILENO);
    struct stat status;
    const bool knows_total = !request->checks && !request->paths[1] &&
                             look_at_input(request->paths[0], &status) && S_ISREG(status.st_mode);

    if (!request->options.quiet && request->verbosity != SAY_NOTHING && !is_typed)
        progress_start(knows_total ? (uint64_t)status.st_size : UNKNOWN_SIZE);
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
    printer_open(&printer, request.options.output, request.options.force);
    const bool succeeded = (request.checks ? check_manifests : print_checksums)(&request, &printer);
    progress_stop();
    printer_close(&printer, succeeded);
    bytes_free(&request.settings.key);
    return !succeeded;
}
