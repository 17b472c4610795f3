/* A process loads its configuration once, so each look at one needs a process of its own. */
#ifndef SEINE_SETUP_CHILD_H
#define SEINE_SETUP_CHILD_H

struct child_result {
    const char *output;  /* standard output and standard error together */
    const char *failure; /* how it ended, if not with status 0 */
    int exit_status;     /* -1 if it did not exit */
};

/* Calls a function in a child, with OPENSSL_CONF set. What it returns is the exit status. */
struct child_result child_run(const char *config_path, int (*function)(void));

#endif
