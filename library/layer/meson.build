# The command and the Python package each compile these in. They are no part of libseine.a.
layer_sources = files('catalog.c', 'context.c', 'held.c', 'keyed.c', 'message.c')
