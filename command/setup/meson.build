seine_setup = executable('seine-setup',
  files(
    'block.c', 'change.c', 'child.c', 'config.c', 'disable.c', 'enable.c', 'file.c', 'harm.c',
    'includes.c', 'main.c', 'module.c', 'places.c', 'probe.c', 'refuse.c', 'startup.c', 'status.c',
    'text.c', 'trial.c',
  ),
  c_args: [
    '-D_GNU_SOURCE',
    '-DSEINE_MODULE_FILE="@0@"'.format(import('fs').name(seine_module.full_path())),
    '-DSEINE_MODULES_FOLDER="@0@"'.format(get_option('prefix') / modulesdir),
    '-DSEINE_OPENSSL="@0@"'.format(openssl_prefix / 'bin/openssl'),
  ],
  include_directories: root,
  link_with: os_archive,
  dependencies: [libcrypto, dl],
  install: true,
  # With the system's libcrypto instead of its own, it would edit the wrong OpenSSL's file.
  install_rpath: openssl_prefix == '/usr' ? '' : libcrypto.get_variable(pkgconfig: 'libdir'),
)
