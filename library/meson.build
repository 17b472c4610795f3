# libseine.a holds one object, in which every symbol but the entry point is local. So none of
# Seine's names, such as ocb_start, can clash with a program's own.
machine_args = []
foreach argument : get_option('c_args')
  if argument.startswith('-m') or argument.startswith('--target')
    machine_args += argument
  endif
endforeach

joined = custom_target('joined.o',
  input: provider_archive,
  output: 'joined.o',
  # The final link would discard a shared group, such as i386's thunks, that local calls still need.
  command: [cc.cmd_array(), machine_args, '-r', '-nostdlib', '-Wl,--force-group-allocation',
    '-Wl,--whole-archive', '@INPUT@', '-Wl,--no-whole-archive', '-o', '@OUTPUT@'],
)

# The compiler knows the objcopy for its target.
objcopy = run_command(cc.cmd_array(), '-print-prog-name=objcopy', check: true).stdout().strip()
localized = custom_target('seine.o',
  input: joined,
  output: 'seine.o',
  command: [objcopy, '--keep-global-symbol=seine_provider_init', '@INPUT@', '@OUTPUT@'],
)

public_headers = include_directories('../include')
seine_library = static_library('seine', localized,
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

assert(import('fs').read('../include/seine.h').contains('"@0@"'.format(meson.project_version())),
  'include/seine.h must have the version that meson.build has')

if not meson.is_subproject()
  install_headers('../include/seine.h')
  # All is public, since the library is static: plain --libs must be enough.
  import('pkgconfig').generate(seine_library,
    name: 'Seine',
    filebase: 'seine',
    description: 'OpenSSL provider for Twofish, TWINE, Threefish and Skein, to build into a program',
    libraries: [threads, dl],
    requires: 'libcrypto >= 3.0',
  )
endif
