project('seine', 'c',
  version: '2.0.0',
  license: 'Apache-2.0',
  meson_version: '>= 0.61', # for Ubuntu 22.04
  default_options: ['c_std=gnu11', 'cpp_std=c++20', 'buildtype=debugoptimized', 'warning_level=2'],
)

cc = meson.get_compiler('c')
root = include_directories('.')
on_windows = host_machine.system() == 'windows'
# Windows has both built in, and MinGW's pthreads would be one more DLL.
threads = on_windows ? declare_dependency() : dependency('threads')
dl = cc.find_library('dl', required: false)

add_project_arguments(
  cc.get_supported_arguments(
    '-Wshadow', '-Wvla', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wformat=2',
    '-fstack-protector-strong', '-fcf-protection=full', '-mbranch-protection=standard',
  ),
  language: 'c',
)
if on_windows
  # MinGW keeps the stack protector in a library, which must not become a DLL that users need.
  add_project_link_arguments('-fstack-protector-strong', '-static', language: 'c')
else
  # Windows probes every large frame anyway, and MinGW's gcc 12 crashes on this flag.
  add_project_arguments(cc.get_supported_arguments('-fstack-clash-protection'), language: 'c')
endif

if get_option('b_sanitize') != 'none' or get_option('fuzzer')
  add_project_arguments('-DSEINE_SANITIZED', language: 'c')
endif

# A parent's debug build would otherwise slow every short call.
if meson.is_subproject() and get_option('optimization') in ['0', 'g']
  add_project_arguments('-O2', language: 'c')
endif

subdir('library/private')
subdir('impl')
subdir('os')
if get_option('provider')
  libcrypto = dependency('libcrypto', version: '>= 3.0')
  # Some releases' libcrypto.pc has no prefix.
  openssl_prefix = libcrypto.get_variable(pkgconfig: 'prefix',
    default_value: import('fs').parent(libcrypto.get_variable(pkgconfig: 'libdir')))
  subdir('provider')
  subdir('library')
  # A parent wants the library, and no module in the system's folder.
  if meson.is_subproject()
    subdir_done()
  endif
  subdir('python')
  if get_option('python')
    subdir_done()
  endif
  subdir('command')
  subdir('conf')
  if not on_windows
    subdir('command/setup')
  endif
  subdir('docs/man')
  subdir('examples')
endif
if get_option('bench') or (get_option('provider') and not get_option('tests').disabled())
  subdir('bench/peers')
endif
subdir('tests')
if get_option('python_tools') != ''
  subdir('python/tests')
endif
if get_option('bench')
  subdir('bench')
endif
