#include "command/sum/advice.h"

#include "command/common/report.h"

const char *advice_on_refused_lines(const struct manifest *manifest)
{
    static char buffer[128];
    struct text advice = text_in(buffer, sizeof buffer);

    if (manifest->has_refused_algorithm)
        text_add(
            &advice,
            manifest->allows_no_other
                ? "; with --key-file or -l, name the lines' algorithm and length with -a and -l"
                : "; a checksum of under 128 bits needs -l");
    else if (*manifest->foreign_tag)
        text_print(&advice, "; these are %s checksums, not Skein, so use that algorithm's program",
                   manifest->foreign_tag);
    return advice.data;
}

void advise_on_mismatches(const char *name, const struct sum_request *request, bool has_untagged)
{
    const bool may_be_other = has_untagged && !request->has_algorithm;

    complain(name, "no checksum matched; if the files are unchanged, %s%s%s",
             may_be_other ? "name the algorithm with -a or --tree, or " : "",
             request->settings.key.data ? "check the key file and any --custom"
                                        : "give the --key-file or --custom that made the manifest",
             may_be_other ? "; or it is another program's, such as sha512sum's" : "");
}

/* Frees the path. */
static bool exists(char *path)
{
    struct os_facts facts;
    const bool is_there = os_look_at_path(path, &facts);

    free(path);
    return is_there;
}

static char *with_slashes(const char *path)
{
    char *copy = duplicate_string(path);

    for (char *separator = copy; (separator = strchr(separator, '\\'));)
        *separator = '/';
    return copy;
}

static char *without_last_blanks(const char *path)
{
    char *copy = duplicate_string(path);

    for (size_t length = strlen(copy); length > 0 && strchr(" \t", copy[length - 1]);)
        copy[--length] = '\0';
    return copy;
}

const char *advice_on_name(const char *path, bool must_be_sure)
{
    if (strchr(path, '\r'))
        return "its lines seem to end in CR alone; save it with LF or CRLF";
    if (strchr(path, '\\') && (!must_be_sure || exists(with_slashes(path))))
        return "names have backslashes, as Windows writes them; change those to /";
    if (*path && strchr(" \t", path[strlen(path) - 1]) && exists(without_last_blanks(path)))
        return "names end in spaces, which count; remove those";
    return NULL;
}
