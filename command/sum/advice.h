/* The likely causes when a manifest fails as a whole, which sha512sum leaves to the user. */
#pragma once

#include "command/sum/manifest.h"
#include "command/sum/request.h"

/* What to add to "no properly formatted checksum lines found". The next call overwrites it. */
const char *advice_on_refused_lines(const struct manifest *manifest);

void advise_on_mismatches(const char *name, const struct sum_request *request, bool has_untagged);

/* Why a listed file may not have opened, or NULL. With `must_be_sure`, a guess does not count. */
const char *advice_on_name(const char *path, bool must_be_sure);
