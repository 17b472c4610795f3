#pragma once

#include "library/layer/context.h"

/* Refuses a name that is none of `known`, and suggests the nearest. */
_Noreturn void refuse_unknown_name(const char *what, const char *name, const struct names *known);
