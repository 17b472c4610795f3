/* The one temporary file, which must not outlive a failure or a signal. */
#pragma once

/* Like mkstemp, and keeps the template. Call it before any thread starts. */
int leftover_create(char *template);

/* Once the file has its final name. */
void leftover_forget(void);

void leftover_remove(void);
