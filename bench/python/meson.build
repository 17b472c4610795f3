shared_module('evp', 'evp.c', name_prefix: '', dependencies: seine, build_by_default: false)
