/* What a MAC's name says about it. */
#pragma once

#include <stdlib.h>
#include <string.h>

/* The one length that a CMAC takes, or for Skein the size of its state. */
static inline size_t mac_key_length(const char *name)
{
    return strtoul(strchr(name, '-') + 1, NULL, 10) / 8;
}

/* The octet string that the MAC takes beside its key, or NULL. Each may be 16 bytes. */
static inline const char *mac_option(const char *name)
{
    return strstr(name, "SKEIN") ? "custom" : strstr(name, "THREEFISH") ? "tweak" : NULL;
}
