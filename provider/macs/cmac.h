/*
 * CMAC. The default provider's cannot hold Threefish's blocks, and over Twofish and TWINE it can be
 * given the wrong mode.
 */
#pragma once

#include "provider/macs/mac.h"

extern const struct mac_construction plain_cmac, tweakable_cmac;
