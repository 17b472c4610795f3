/*
 * The lines of a manifest, as GNU, FreeBSD and OpenSSL write them:
 *
 *     HEX  NAME      HEX *NAME      HEX NAME      TAG (NAME) = HEX      TAG(NAME)= HEX
 *
 * After a leading backslash, the name has \\, \n and \r in place of those characters.
 */
#pragma once

#include <stdint.h>

#include "command/common/text.h"
#include "command/sum/algorithm.h"

enum {
    /* A line has room for the longest digest, and the longest path with every character escaped. */
    MAX_LINE = 32 * 1024,
};

enum line_kind {
    LINE_CHECKSUM,
    LINE_IGNORED,
    LINE_DAMAGED, /* looks like a Skein line, but cannot be used */
    LINE_FOREIGN, /* such as a signature's, or another algorithm's */
    LINE_UTF16,
    NO_MORE_LINES,
};

struct manifest {
    /* Gives the next bytes, and none only at the end. */
    size_t (*read)(void *source, uint8_t *buffer, size_t size);
    void *source;
    struct algorithm algorithm; /* the options' */
    bool allows_no_other;

    uint64_t line_number;
    bool has_refused_algorithm;           /* on a line that may be otherwise sound */
    char foreign_tag[MAX_ALGORITHM_NAME]; /* such as SHA256, if a line has one */
    enum {
        SPACING_UNKNOWN,
        SPACING_GNU,
        SPACING_SINGLE
    } spacing; /* of the first untagged line */
    char text[MAX_LINE + 1];
    uint8_t ahead[4096];
    size_t ahead_start, ahead_end;
};

/* A line's name is valid until the next line is read. */
struct line {
    struct algorithm algorithm;
    bool is_tagged;
    const char *name;
    uint8_t digest[MAX_DIGEST_BITS / 8];
};

enum line_kind manifest_read(struct manifest *manifest, struct line *line);

/* Whether a name must be escaped, and its line start with a backslash. */
bool name_needs_escapes(const char *name);
void add_escaped_name(struct text *text, const char *name);
