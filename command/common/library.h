/* The command's use of the layer's library context, with the default provider beside Seine. */
#pragma once

#include "library/layer/catalog.h"

void library_open(void);
void library_close(void);
