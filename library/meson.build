subdir('layer')

library_parts = static_library('parts', 'entry.c',
  c_args: privacy_args,
  include_directories: root,
  link_whole: provider_archive,
  dependencies: libcrypto_headers,
  pic: true,
)

# On ELF the library is one object, in which every symbol but the entry point is local.
if makes_names_local
  joined = custom_target('joined.o',
    input: library_parts,
    output: 'joined.o',
    command: [join_command, '-Wl,--whole-archive', '@INPUT@', '-Wl,--no-whole-archive',
      '-o', '@OUTPUT@'],
  )
  library_contents = {'sources': custom_target('seine.o',
    input: joined,
    output: 'seine.o',
    command: [objcopy, '--keep-global-symbol=seine_provider_init', '@INPUT@', '@OUTPUT@'],
  )}
else
  library_contents = {'link_whole': library_parts}
endif

public_headers = include_directories('include')
seine_library = static_library('seine',
  kwargs: library_contents,
  include_directories: public_headers,
  pic: true,
  install: not meson.is_subproject(),
)
seine = declare_dependency(
  link_with: seine_library,
  include_directories: public_headers,
  dependencies: [libcrypto, threads, dl],
)
meson.override_dependency('seine', seine)

assert(import('fs').read('include/seine.h').contains('"@0@"'.format(meson.project_version())),
  'library/include/seine.h must have the version that meson.build has')

if not meson.is_subproject()
  install_headers('include/seine.h')
  # All is public, since the library is static: plain --libs must be enough.
  import('pkgconfig').generate(seine_library,
    name: 'Seine',
    filebase: 'seine',
    description: 'OpenSSL provider for Twofish, TWINE, Threefish and Skein, to build into a program',
    libraries: [threads, dl],
    requires: 'libcrypto >= 3.0',
  )
endif
