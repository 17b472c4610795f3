/* Runs a function on a stack that the test can paint beforehand and read afterwards. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/*
 * The registers start the same each time, so that none of the caller's values are saved there.
 * The stack's end must be aligned to 16 bytes.
 */
void run_on_stack(uint8_t *stack, size_t size, void (*function)(void));
