#ifndef SEINE_SETUP_REFUSE_H
#define SEINE_SETUP_REFUSE_H

/* Gives the reason and exits with status 1. Never called once the configuration has changed. */
__attribute__((noreturn, format(printf, 1, 2))) void refuse(const char *format, ...);

#endif
