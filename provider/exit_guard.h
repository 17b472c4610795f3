/*
 * OpenSSL 3.0 to 3.5 crash if they free a provider that has reason strings after their own
 * handler has run at exit. A library does that when it frees its context, or its last algorithm, in
 * a destructor. So when the process begins to exit, each instance takes a reference to itself, and
 * is never freed.
 */
#pragma once

#include "provider/provider.h"

void exit_guard_start(struct provider *provider, const OSSL_DISPATCH *in);
void exit_guard_stop(const struct provider *provider);
