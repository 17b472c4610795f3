/* One cipher or digest, and its place in the old name table. */
#pragma once

#include "provider/legacy/methods.h"
#include "provider/legacy/report.h"

enum {
    MAX_ENTRY_NAMES = 8,
    MAX_ENTRY_TEXT = 128,
};

/* The table keeps pointers to these strings, so an entry never moves and is never freed. */
struct entry {
    const struct method_kind *kind;
    /* In lower case, as the table lists OpenSSL's own. The first is the main one. */
    const char *names[MAX_ENTRY_NAMES];
    size_t name_count;
    const char *oid; /* or NULL */
    char text[MAX_ENTRY_TEXT];
    char short_name[MAX_ENTRY_TEXT / 2];

    void *method;
    const char *why_no_method;
};

/* `names` is an OSSL_ALGORITHM's list. Fails if it does not fit. */
bool entry_init(struct entry *entry, const struct method_kind *kind, const char *names);

/* Fetches the method from the private instance, and gives it a NID. */
void entry_prepare(struct entry *entry, OSSL_LIB_CTX *library);

/* Counts its names in `report`. Leaves all of them out if someone else has any. */
void entry_enter(const struct entry *entry, struct report *report);
void entry_withdraw(const struct entry *entry);
