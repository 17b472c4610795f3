#include "provider/legacy/entry.h"

#include <openssl/objects.h>
#include <stdio.h>
#include <string.h>

#include "provider/legacy/objects.h"
#include "provider/legacy/pin.h"
#include "provider/legacy/timing.h"

/* Not tolower, which follows the locale. */
static void copy_in_lower_case(char *out, const char *in)
{
    for (; *in; in++)
        *out++ = (char)(*in >= 'A' && *in <= 'Z' ? *in - 'A' + 'a' : *in);
    *out = '\0';
}

bool entry_init(struct entry *entry, const struct method_kind *kind, const char *names)
{
    const size_t first_length = strcspn(names, ":");
    if (strlen(names) >= sizeof entry->text || first_length >= sizeof entry->short_name)
        return false;

    *entry = (struct entry){.kind = kind};
    memcpy(entry->short_name, names, first_length);
    (void)snprintf(entry->private_names, sizeof entry->private_names, "%s:SEINE-%.*s", names,
                   (int)first_length, names);
    copy_in_lower_case(entry->text, names);

    char *rest = NULL;
    for (char *name = strtok_r(entry->text, ":", &rest); name; name = strtok_r(NULL, ":", &rest)) {
        if (*name >= '0' && *name <= '9')
            entry->oid = name;
        else if (entry->name_count < MAX_ENTRY_NAMES - 1) /* entry_obtain_nid may add one */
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

/* Calling a stand-in would crash, so it has a name that no program asks for. */
static const char *stand_in_name(const struct entry *entry)
{
    return strrchr(entry->private_names, ':') + 1;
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

void entry_obtain_nid(struct entry *entry)
{
    if (!is_taken(entry))
        entry->nid = find_or_add_object(entry->oid, entry->short_name, entry->names[0]);
    if (entry->nid != NID_undef)
        adopt_object_name(entry, entry->nid);
}

void entry_offer_nid(struct entry *entry)
{
    if (entry->nid != NID_undef)
        entry->stand_in = entry->kind->new_stand_in(entry->nid);
    if (entry->stand_in)
        (void)OBJ_NAME_add(stand_in_name(entry), entry->kind->table, entry->stand_in);
}

static void redirect_stand_in(const OBJ_NAME *row, void *data)
{
    const struct entry *entry = data;
    if (row->data == entry->stand_in)
        __atomic_store_n(&((OBJ_NAME *)row)->data, entry->method, __ATOMIC_RELEASE);
}

/*
 * A thread's first fetch walks the table without a lock, and removing or replacing a row frees it.
 * So among threads the row stays, as one more name for the method. The stand-in is never freed.
 */
static void retire_stand_in(struct entry *entry)
{
    if (entry->method && has_other_threads())
        OBJ_NAME_do_all(entry->kind->table, redirect_stand_in, entry);
    else
        (void)OBJ_NAME_remove(stand_in_name(entry), entry->kind->table);
}

void entry_fetch(struct entry *entry, OSSL_LIB_CTX *library)
{
    void *method = is_taken(entry) ? NULL : entry->kind->fetch(library, entry->short_name);
    if (method && pin_method(entry->kind, method))
        entry->method = method;
    if (entry->stand_in)
        retire_stand_in(entry);
}

void entry_enter(struct entry *entry)
{
    const int table = entry->kind->table;
    if (!entry->method || is_taken(entry) || !OBJ_NAME_add(entry->names[0], table, entry->method))
        return;
    for (size_t i = 1; i < entry->name_count; i++)
        (void)OBJ_NAME_add(entry->names[i], table | OBJ_NAME_ALIAS, entry->names[0]);
}

static void remove_own_name(const struct entry *entry, const char *name)
{
    if (entry->method && OBJ_NAME_get(name, entry->kind->table) == entry->method)
        (void)OBJ_NAME_remove(name, entry->kind->table);
}

void entry_withdraw(struct entry *entry)
{
    remove_own_name(entry, stand_in_name(entry));
    /* Aliases go first, since they lead to the method only through the main name. */
    for (size_t i = entry->name_count; i-- > 0;)
        remove_own_name(entry, entry->names[i]);
}
