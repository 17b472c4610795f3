#include "command/sum/check.h"

#include <errno.h>
#include <inttypes.h>

#include "command/common/input.h"
#include "command/common/report.h"
#include "command/sum/batch.h"
#include "command/sum/manifest.h"

struct check {
    const struct sum_request *request;
    struct printer *printer;
    const char *name;

    /* For the side that reads lines. */
    struct manifest manifest;
    struct line line;
    bool is_utf16, has_untagged_line;

    /* For the side that reports. */
    uint64_t proper, improper, unreadable, matched, mismatched;
};

static enum taken next_line(void *job, struct entry *entry)
{
    struct check *check = job;
    const struct line *line = &check->line;
    enum line_kind kind;

    while ((kind = manifest_read(&check->manifest, &check->line)) == LINE_IGNORED)
        continue;
    check->is_utf16 = kind == LINE_UTF16;
    if (kind == NO_MORE_LINES || kind == LINE_UTF16)
        return TOOK_NOTHING;

    entry->line_number = check->manifest.line_number;
    /* Standard input cannot be both the manifest and a file in it. */
    if (kind == LINE_IMPROPER || (check->manifest.stream == stdin && strcmp(line->name, "-") == 0))
        return TOOK_ONE;
    entry->path = duplicate(line->name, strlen(line->name) + 1);
    entry->expected = duplicate(line->digest, line->algorithm.bits / 8);
    entry->algorithm = line->algorithm;
    check->has_untagged_line = check->has_untagged_line || !line->is_tagged;
    return TOOK_ONE;
}

static void print_result(const struct check *check, const char *path, const char *result)
{
    /* This line is for people, so sha512sum escapes only a name that would split it. */
    const bool escapes = strchr(path, '\n') != NULL;

    if (check->request->verbosity == SAY_NOTHING)
        return;
    (void)fputs(escapes ? "\\" : "", check->printer->line);
    print_name(check->printer, path, escapes);
    (void)fprintf(check->printer->line, ": %s", result);
    printer_end_line(check->printer, '\n');
}

static void report(void *job, const struct entry *entry)
{
    struct check *check = job;
    const struct sum_request *request = check->request;

    if (!entry->path) {
        check->improper++;
        if (request->verbosity == SAY_IMPROPER_LINES)
            complain(check->name, "%" PRIu64 ": improperly formatted Skein checksum line",
                     entry->line_number);
        return;
    }
    check->proper++;
    if (entry->error == ENOENT && request->ignores_missing)
        return;
    if (entry->error) {
        check->unreadable++;
        complain(entry->path, "%s", input_error_text(entry->error));
        print_result(check, entry->path, "FAILED open or read");
    } else if (CRYPTO_memcmp(entry->digest, entry->expected, entry->algorithm.bits / 8) != 0) {
        check->mismatched++;
        print_result(check, entry->path, "FAILED");
    } else {
        check->matched++;
        if (request->verbosity != SAY_FAILURES)
            print_result(check, entry->path, "OK");
    }
}

static void warn_of(uint64_t count, const char *one, const char *many, const char *what)
{
    if (count > 0)
        complain(NULL, "WARNING: %" PRIu64 " %s %s", count, count == 1 ? one : many, what);
}

static void summarize(const struct check *check)
{
    warn_of(check->improper, "line is", "lines are", "improperly formatted");
    warn_of(check->unreadable, "listed file", "listed files", "could not be read");
    warn_of(check->mismatched, "computed checksum", "computed checksums", "did NOT match");
    if (check->request->ignores_missing && check->matched == 0)
        complain(check->name, "no file was verified");
    if (check->mismatched > 0 && check->matched == 0 && check->has_untagged_line)
        complain(check->name,
                 "no checksum matched; if these are not Skein-%u%s, name the algorithm with -a",
                 check->request->algorithm.state_bits,
                 check->request->algorithm.is_tree ? " trees" : "");
}

static const char *advice_on_refused_lines(const struct manifest *manifest)
{
    if (!manifest->has_refused_algorithm)
        return "";
    return manifest->allows_no_other
               ? "; with --key-file or -l, name the lines' algorithm and length with -a and -l"
               : "; a checksum of under 128 bits needs -l";
}

static bool conclude(const struct check *check)
{
    if (ferror(check->manifest.stream) || check->is_utf16) {
        complain(check->name, "%s",
                 check->is_utf16 ? "the manifest is in UTF-16; save it as UTF-8" : "read error");
        return false;
    }
    if (check->proper == 0) {
        complain(check->name, "no properly formatted checksum lines found%s",
                 advice_on_refused_lines(&check->manifest));
        return false;
    }
    if (check->request->verbosity != SAY_NOTHING)
        summarize(check);
    return check->matched > 0 && check->mismatched == 0 && check->unreadable == 0 &&
           (check->improper == 0 || !check->request->is_strict);
}

bool check_manifest(const struct sum_request *request, struct printer *printer, const char *path)
{
    FILE *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "r");

    if (!stream) {
        complain(path, "%s", strerror(errno));
        return false;
    }
    struct check check = {
        .request = request,
        .printer = printer,
        .name = stream == stdin ? "standard input" : path,
        .manifest.stream = stream,
        .manifest.algorithm = request->algorithm,
        .manifest.allows_no_other = request->has_length || request->settings.key.data,
    };
    batch_run(
        &(struct batch){&request->settings, request->options.threads, &check, next_line, report});
    const bool passed = conclude(&check);
    if (stream != stdin)
        (void)fclose(stream);
    return passed;
}
