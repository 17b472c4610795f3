/* The handles behind the C library's descriptors. */
#pragma once

#include <windows.h>

#include "os/file.h"

HANDLE handle_of(int file);

/* The descriptor owns the handle. NULL gives -1, and leaves errno as it is. */
int descriptor_for(HANDLE handle);

/* Closes the handles that were opened to read this file. Their descriptors can still be closed. */
void stop_reading(const struct os_facts *facts);
