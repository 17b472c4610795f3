/* One cipher or digest, and its place in the old name table. */
#pragma once

#include "provider/legacy/methods.h"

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

    /* The provider's names and, last, one that only the stand-in uses. */
    char private_names[2 * MAX_ENTRY_TEXT];
    int nid;
    void *stand_in;
    void *method;
};

/* `names` is an OSSL_ALGORITHM's list. Fails if it does not fit. */
bool entry_init(struct entry *entry, const struct method_kind *kind, const char *names);

void entry_obtain_nid(struct entry *entry);
/* Puts the NID where the next fetch will pick it up. */
void entry_offer_nid(struct entry *entry);
void entry_fetch(struct entry *entry, OSSL_LIB_CTX *library);

/* Does nothing if someone else has any of the names. */
void entry_enter(struct entry *entry);
void entry_withdraw(struct entry *entry);
