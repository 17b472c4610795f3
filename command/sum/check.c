#include "command/sum/check.h"

#include <errno.h>
#include <inttypes.h>

#include "command/common/input.h"
#include "command/common/report.h"
#include "command/sum/advice.h"
#include "command/sum/batch.h"

enum {
    /* A file that is no manifest at all should not fill the screen. */
    MAX_NAMED_LINES = 20,
};

struct check {
    const struct sum_request *request;
    struct printer *printer;
    const char *name;

    /* These belong to the side that reads lines. */
    struct input input;
    struct manifest manifest;
    struct line line;
    bool is_utf16, has_untagged_line;

    /* These belong to the side that reports. */
    uint64_t proper, improper, unreadable, matched, mismatched;
    uint64_t improper_lines[MAX_NAMED_LINES];
    bool has_foreign_line;
    const char *advice; /* on the names of missing files */
};

static size_t read_manifest(void *input, uint8_t *buffer, size_t size)
{
    return input_read_some(input, buffer, size);
}

static enum taken next_line(void *job, struct entry *entry)
{
    struct check *check = job;
    const struct line *line = &check->line;
    enum line_kind kind;

    do
        kind = manifest_read(&check->manifest, &check->line);
    while (kind == LINE_IGNORED || (kind == LINE_FOREIGN && check->request->skips_foreign));
    check->is_utf16 = kind == LINE_UTF16;
    if (kind == NO_MORE_LINES || kind == LINE_UTF16 || check->input.error)
        return TOOK_NOTHING;

    entry->line_number = check->manifest.line_number;
    entry->is_foreign_line = kind == LINE_FOREIGN;
    /* Standard input cannot be both the manifest and a file in it. */
    if (kind != LINE_CHECKSUM || (check->input.is_standard_input && strcmp(line->name, "-") == 0))
        return TOOK_ONE;
    entry->path = duplicate_string(line->name);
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
    struct text *line = printer_begin_line(check->printer, path);
    text_add(line, escapes ? "\\" : "");
    print_name(check->printer, path, escapes);
    text_print(line, ": %s", result);
    printer_end_line(check->printer, '\n');
}

static void name_improper_line(const struct check *check, uint64_t number)
{
    complain(check->name, "%" PRIu64 ": improperly formatted Skein checksum line", number);
}

static void note_improper_line(struct check *check, const struct entry *entry)
{
    if (check->request->verbosity == SAY_IMPROPER_LINES)
        name_improper_line(check, entry->line_number);
    if (check->improper < MAX_NAMED_LINES)
        check->improper_lines[check->improper] = entry->line_number;
    check->improper++;
    check->has_foreign_line = check->has_foreign_line || entry->is_foreign_line;
}

static void report(void *job, const struct entry *entry)
{
    struct check *check = job;
    const struct sum_request *request = check->request;

    if (!entry->path) {
        note_improper_line(check, entry);
        return;
    }
    check->proper++;
    if ((entry->error == ENOENT || entry->error == ENAMETOOLONG) && !check->advice)
        check->advice = advice_on_name(entry->path, request->ignores_missing);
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
    if (check->request->verbosity != SAY_IMPROPER_LINES)
        for (size_t i = 0; i < smaller(MAX_NAMED_LINES, check->improper); i++)
            name_improper_line(check, check->improper_lines[i]);
    warn_of(check->improper, "line is", "lines are", "improperly formatted");
    warn_of(check->unreadable, "listed file", "listed files", "could not be read");
    warn_of(check->mismatched, "computed checksum", "computed checksums", "did NOT match");
    if (check->request->ignores_missing && check->matched == 0)
        complain(check->name, "no file was verified");
    if (check->mismatched > 0 && check->matched == 0)
        advise_on_mismatches(check->name, check->request, check->has_untagged_line);
    if (check->has_foreign_line)
        complain(check->name,
                 "if it is signed, or has other algorithms' lines, add --skip-foreign");
    if (check->advice)
        complain(check->name, "%s", check->advice);
}

static bool conclude(const struct check *check)
{
    const int error = check->input.error;

    if (check->is_utf16) {
        complain(check->name,
                 "the manifest is in UTF-16, as Windows PowerShell's > writes it; save "
                 "it as UTF-8, or write it with -o");
        return false;
    }
    if (error) {
        complain(check->name, "%s", error == EISDIR ? "read error" : input_error_text(error));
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
           check->improper == 0;
}

bool check_manifest(const struct sum_request *request, struct printer *printer, const char *path)
{
    struct check *check = allocate(1, sizeof *check);

    check->request = request;
    check->printer = printer;
    check->manifest.read = read_manifest;
    check->manifest.source = &check->input;
    check->manifest.algorithm = request->algorithm;
    check->manifest.allows_no_other = request->has_length || request->settings.key.data;
    input_try_open(&check->input, path);
    check->name = check->input.name;

    batch_run(&(struct batch){&request->settings, &printer->output, request->options.threads, check,
                              next_line, report});
    const bool passed = conclude(check);
    input_close(&check->input);
    free(check);
    return passed;
}
