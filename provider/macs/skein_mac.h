/* Skein-MAC. The key is hashed once, when it is set. */
#pragma once

#include "provider/macs/mac.h"

extern const struct mac_construction skein_mac;
