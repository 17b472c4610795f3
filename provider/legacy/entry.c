#include "provider/legacy/entry.h"

#include <openssl/objects.h>
#include <string.h>

#include "provider/config_rules.h"
#include "provider/legacy/host.h"
#include "provider/legacy/objects.h"

#define NAME_IS_TAKEN "another algorithm has the name"

static void copy_in_lower_case(char *out, const char *in)
{
    for (; *in; in++)
        *out++ = ascii_lower(*in);
    *out = '\0';
}

bool entry_init(struct entry *entry, const struct method_kind *kind, const char *names)
{
    const size_t first_length = strcspn(names, ":");
    if (strlen(names) >= sizeof entry->text || first_length >= sizeof entry->short_name)
        return false;

    *entry = (struct entry){.kind = kind};
    memcpy(entry->short_name, names, first_length);
    copy_in_lower_case(entry->text, names);

    for (char *name = entry->text, *next; name; name = next) {
        next = strchr(name, ':');
        if (next)
            *next++ = '\0';
        if (*name >= '0' && *name <= '9')
            entry->oid = name;
        else if (entry->name_count < MAX_ENTRY_NAMES - 1) /* entry_prepare may add one */
            entry->names[entry->name_count++] = name;
        else
            return false;
    }
    return true;
}

/* Names of one algorithm that lead to two NIDs make every fetch of it fail: take all or none. */
static bool is_taken(const struct entry *entry)
{
    for (size_t i = 0; i < entry->name_count; i++)
        if (OBJ_NAME_get(entry->names[i], entry->kind->table | OBJ_NAME_ALIAS))
            return true;
    return false;
}

/* A look-up by NID or OID goes through the object's short name, which may be another's choice. */
static void adopt_object_name(struct entry *entry, int nid)
{
    const char *name = OBJ_nid2sn(nid);
    char lower_case[MAX_ENTRY_TEXT];
    if (!name || strlen(name) >= sizeof lower_case)
        return;

    copy_in_lower_case(lower_case, name);
    for (size_t i = 0; i < entry->name_count; i++)
        if (strcmp(entry->names[i], lower_case) == 0)
            return;
    entry->names[entry->name_count++] = name;
}

void entry_prepare(struct entry *entry, OSSL_LIB_CTX *library)
{
    entry->why_no_method = is_taken(entry) ? NAME_IS_TAKEN
                                           : host_fetch_pinned(entry->kind, library,
                                                               entry->short_name, &entry->method);
    if (!entry->method)
        return;
    const int nid = find_or_add_object(entry->oid, entry->short_name, entry->names[0]);
    if (nid != NID_undef) {
        host_set_nid(entry->kind, entry->method, nid);
        adopt_object_name(entry, nid);
    }
}

/* The main name goes first, so that a thread which finds any of them finds the method. */
static size_t add_names(const struct entry *entry)
{
    const int table = entry->kind->table;
    if (!OBJ_NAME_add(entry->names[0], table, entry->method))
        return 0;
    size_t added = 1;
    for (size_t i = 1; i < entry->name_count; i++)
        added += OBJ_NAME_add(entry->names[i], table | OBJ_NAME_ALIAS, entry->names[0]) != 0;
    return added;
}

void entry_enter(const struct entry *entry, struct report *report)
{
    const char *obstacle = is_taken(entry) ? NAME_IS_TAKEN : entry->why_no_method;
    const size_t added = obstacle ? 0 : add_names(entry);

    report->entered += added;
    report->left_out += entry->name_count - added;
    if (added < entry->name_count)
        report->reason = obstacle ? obstacle : REASON_NO_MEMORY;
}

void entry_withdraw(const struct entry *entry)
{
    /* Aliases go first, since they lead to the method only through the main name. */
    for (size_t i = entry->name_count; entry->method && i-- > 0;)
        if (OBJ_NAME_get(entry->names[i], entry->kind->table) == entry->method)
            (void)OBJ_NAME_remove(entry->names[i], entry->kind->table);
}
