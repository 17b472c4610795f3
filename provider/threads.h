/* The only threads that Seine starts: those of one tree update, when its caller asks for them. */
#pragma once

#include "impl/skein/runner.h"

/* Leaves out any thread that cannot start. */
run_function run_on_threads;
