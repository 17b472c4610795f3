project('seine', 'c',
  version: '1.0.0',
  license: 'Apache-2.0',
  meson_version: '>= 0.61', # for Ubuntu 22.04
  default_options: ['c_std=gnu11', 'cpp_std=c++20', 'buildtype=debugoptimized', 'warning_level=2'],
)

cc = meson.get_compiler('c')
root = include_directories('.')
threads = dependency('threads')
dl = cc.find_library('dl', required: false)

add_project_arguments(
  cc.get_supported_arguments(
    '-Wshadow', '-Wvla', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wformat=2',
    '-fstack-protector-strong', '-fstack-clash-protection',
    '-fcf-protection=full', '-mbranch-protection=standard',
  ),
  language: 'c',
)

if get_option('b_sanitize') != 'none' or get_option('fuzzer')
  add_project_arguments('-DSEINE_SANITIZED', language: 'c')
endif

# A parent's debug build would otherwise slow every short call.
if meson.is_subproject() and get_option('optimization') in ['0', 'g']
  add_project_arguments('-O2', language: 'c')
endif

subdir('impl')
if get_option('provider')
  libcrypto = dependency('libcrypto', version: '>= 3.0')
  subdir('provider')
  subdir('library')
  # A parent wants the library, and no module in the system's folder.
  if meson.is_subproject()
    subdir_done()
  endif
  subdir('command')
  subdir('conf')
  subdir('setup')
  subdir('man')
  subdir('examples')
endif
if get_option('bench') or (get_option('provider') and not get_option('tests').disabled())
  subdir('bench/peers')
endif
subdir('tests')
if get_option('bench')
  subdir('bench')
endif
