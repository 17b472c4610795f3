# Each library is optional. They are linked into the tests and the benchmark, never the module.
peer_sources = files('peer.c')
peer_args = []
peer_libraries = []

candidates = {
  'GCRYPT': [['libgcrypt'], 'gcrypt.c'],
  'NETTLE': [['nettle'], 'nettle.c'],
}
if not meson.is_cross_build() and add_languages('cpp', required: false, native: false)
  candidates += {
    'BOTAN': [['botan-3', 'botan-2'], 'botan.cpp'],
    'CRYPTOPP': [['libcrypto++', 'libcryptopp'], 'cryptopp.cpp'],
  }
endif
foreach name, candidate : candidates
  library = dependency(candidate[0], method: 'pkg-config', required: false, include_type: 'system')
  if library.found()
    peer_sources += files(candidate[1])
    peer_args += '-DHAVE_' + name
    peer_libraries += library
  endif
endforeach

peers = declare_dependency(
  link_with: static_library('peers', peer_sources,
    c_args: peer_args,
    dependencies: peer_libraries,
    include_directories: root,
    build_by_default: false,
  ),
  include_directories: root,
  dependencies: peer_libraries,
)
