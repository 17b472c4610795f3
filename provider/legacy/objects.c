#include "provider/legacy/objects.h"

#include <openssl/objects.h>

/* OBJ_create() crashes OpenSSL 3.0 when it is given no OID. */
static int add_object_without_oid(const char *short_name, const char *long_name)
{
    ASN1_OBJECT *object = ASN1_OBJECT_create(OBJ_new_nid(1), NULL, 0, short_name, long_name);
    const int nid = object ? OBJ_add_object(object) : NID_undef;
    ASN1_OBJECT_free(object);
    return nid;
}

/* Not OBJ_txt2nid, whose error for each miss would push the caller's off the queue. */
static int find_name(const char *name)
{
    const int nid = OBJ_sn2nid(name);
    return nid != NID_undef ? nid : OBJ_ln2nid(name);
}

int find_or_add_object(const char *oid, const char *short_name, const char *long_name)
{
    int nid = oid ? OBJ_txt2nid(oid) : NID_undef;
    if (nid == NID_undef)
        nid = find_name(short_name);
    if (nid == NID_undef)
        nid = find_name(long_name);
    if (nid != NID_undef)
        return nid;
    return oid ? OBJ_create(oid, short_name, long_name)
               : add_object_without_oid(short_name, long_name);
}
