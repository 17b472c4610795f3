/* Keeps what the old name table points to alive until the process ends. */
#pragma once

#include "provider/legacy/methods.h"

/* At run time and not with -z nodelete, so that without legacy-names the module can be unloaded. */
bool pin_module(void);

/* For a method that no other thread has seen yet. */
bool pin_method(const struct method_kind *kind, void *method);
