provider_sources = files(
  'errors.c', 'memory.c', 'params.c', 'provider.c', 'secret_key.c', 'settings.c', 'skein_job.c',
  'ciphers/aead.c', 'ciphers/block_modes.c', 'ciphers/buffers.c', 'ciphers/ccm.c',
  'ciphers/cipher.c', 'ciphers/cts.c', 'ciphers/gcm_eax.c', 'ciphers/ocb.c',
  'ciphers/parameters.c', 'ciphers/plain.c', 'ciphers/primitives.c', 'ciphers/siv.c',
  'ciphers/skein_stream.c', 'ciphers/stream_modes.c', 'ciphers/table.c', 'ciphers/xts.c',
  'digests/digest.c', 'digests/table.c',
  'kdfs/skein_kdf.c',
  'legacy/catalog.c', 'legacy/entry.c', 'legacy/fips_watch.c', 'legacy/legacy.c',
  'legacy/methods.c', 'legacy/objects.c', 'legacy/pin.c', 'legacy/timing.c',
  'macs/skein_mac.c', 'macs/table.c', 'macs/threefish_cmac.c',
  'rands/seed_source.c', 'rands/skein_prng.c',
)

modulesdir = get_option('modulesdir')
if modulesdir == ''
  modulesdir = libcrypto.get_variable(pkgconfig: 'modulesdir',
    default_value: libcrypto.get_variable(pkgconfig: 'libdir') / 'ossl-modules')
endif

seine_module = shared_module('seine', provider_sources,
  name_prefix: '',
  c_args: '-DSEINE_VERSION="@0@"'.format(meson.project_version()),
  dependencies: [impl, libcrypto, dl],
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
