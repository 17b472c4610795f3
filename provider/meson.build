provider_sources = files(
  'errors.c', 'exit_guard.c', 'memory.c', 'param_values.c', 'params.c',
  'secret_key.c', 'settings.c', 'skein_job.c', 'start.c', 'threads.c',
)
subdir('digests')
subdir('kdfs')
subdir('macs')
subdir('rands')
subdir('ciphers')
subdir('legacy')

libcrypto_headers = libcrypto.partial_dependency(compile_args: true, includes: true)

# Compiled once, for both the module and libseine.a.
provider_archive = static_library('provider', provider_sources, os_provider_sources,
  dependencies: [impl.as_link_whole(), libcrypto_headers],
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
if meson.is_subproject()
  subdir_done()
endif

modulesdir = get_option('modulesdir')
if modulesdir == ''
  modulesdir = libcrypto.get_variable(pkgconfig: 'modulesdir',
    default_value: libcrypto.get_variable(pkgconfig: 'libdir') / 'ossl-modules')
endif

seine_module = shared_module('seine', 'module.c',
  name_prefix: '',
  c_args: privacy_args,
  include_directories: root,
  link_whole: provider_archive,
  # Only legacy/ calls libcrypto. Without that, one file suits every version of OpenSSL.
  dependencies: [get_option('legacy_names') ? libcrypto : libcrypto_headers, threads, dl],
  gnu_symbol_visibility: 'hidden',
  link_args: cc.get_supported_link_arguments(
    '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
    '-Wl,-z,relro', '-Wl,-z,now', '-Wl,-z,noexecstack', '-Wl,-z,text',
  ),
  link_depends: 'exports.map',
  install: true,
  install_dir: modulesdir,
)
module_folder = meson.current_build_dir()
