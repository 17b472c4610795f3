/* What CreateProcess() needs in place of a list of arguments. The caller frees each result. */
#pragma once

#include <stddef.h>

/*
 * A name without a folder is sought on PATH alone, and may lack its ".exe". A batch file is
 * refused: Windows would hand it to cmd.exe, which takes & and % in an argument for its own.
 */
wchar_t *find_program(const char *name);

/* Quoted so that the C library of the program splits it into these arguments again. */
wchar_t *command_line_for(char *const argv[]);
