/* OpenSSL's process-wide table of objects, which gives out NIDs. */
#pragma once

/* The NID that has the OID (which may be NULL), or else either name, or a new one, or NID_undef. */
int find_or_add_object(const char *oid, const char *short_name, const char *long_name);
