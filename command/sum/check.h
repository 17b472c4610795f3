#pragma once

#include "command/sum/printer.h"
#include "command/sum/request.h"

/* Checks the files that one manifest lists, and says so in sha512sum's words. */
bool check_manifest(const struct sum_request *request, struct printer *printer, const char *path);
