/* Reads files of test vectors: "Name = value" lines, in records that blank lines separate. */
#pragma once

#include <stdio.h>

#include "tests/support/test.h"

enum {
    MAX_FIELDS = 16
};

struct field {
    char *name, *text;
    uint8_t *bytes; /* the text as hex, once asked for */
    size_t length;
    bool is_sticky;
};

struct records {
    FILE *file;
    bool fields_carry_over; /* to later records, as in Botan's files */
    char section[64];       /* from the last [line] without an equals sign */
    struct field fields[MAX_FIELDS];
    size_t count; /* of records read so far */
};

/* A file under the folder that the environment variable names. */
FILE *open_under(const char *variable, const char *path);

/* Whether the folder $SEINE_VECTORS is there. It is not part of the project. */
bool has_published_vectors(void);

/* A field in [brackets] stays for later records. At the end, closes the file and returns false. */
bool next_record(struct records *records);

/* NULL if the record has no such field. */
const char *text_of(const struct records *records, const char *name);

/* An absent field has NULL bytes and no length. */
const struct field *bytes_of(struct records *records, const char *name);

size_t number_of(const struct records *records, const char *name);
bool field_is(const struct records *records, const char *name, const char *text);
