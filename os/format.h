/* Lets the compiler check the arguments of a function like printf. */
#pragma once

#include <stdio.h>

/* To MinGW's gcc, "printf" means Microsoft's dialect, which has no %zu. */
#ifdef __MINGW_PRINTF_FORMAT
#define OS_FORMAT(format_index, first)                                                             \
    __attribute__((format(__MINGW_PRINTF_FORMAT, format_index, first)))
#else
#define OS_FORMAT(format_index, first) __attribute__((format(printf, format_index, first)))
#endif
