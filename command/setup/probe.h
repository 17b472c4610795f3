/*
 * Runs in a child: loads the configuration as any program does, and prints what came of it.
 * Each fact is a line of KEY, a tab and a value.
 */
#pragma once

#define PROBE_START_FAILURE "start failure" /* OpenSSL's errors, oldest first */
#define PROBE_PROVIDER "provider "          /* then the name of an active one, unless it is Seine */
#define PROBE_ALGORITHM "algorithm "        /* then a kind and a name; the value is its provider */
#define PROBE_FAILURE "failure"             /* of random numbers or SHA-256 */
#define PROBE_SEINE_INFO "seine info"       /* the module's build info */
#define PROBE_SEINE_FAILURE "seine failure" /* a bad setting, or Skein's errors */
#define PROBE_NAMES_REPORT "names report"   /* in the module's words, if legacy-names is on */
#define PROBE_NAMES_MISSING "names missing" /* "all" or "some" */

/* Prints no other fact than PROBE_START_FAILURE. */
int probe_startup(void);

int probe_everything(void);
