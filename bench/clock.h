#pragma once

/* Nanoseconds. It has a file to itself so that a test can supply another. */
double clock_now(void);
