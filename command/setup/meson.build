seine_setup = executable('seine-setup',
  files(
    'block.c', 'change.c', 'config.c', 'disable.c', 'enable.c', 'file.c', 'harm.c', 'lines.c',
    'main.c', 'module.c', 'places.c', 'probe.c', 'startup.c', 'status.c', 'trial.c',
  ),
  c_args: [
    '-D_GNU_SOURCE',
    '-DSEINE_MODULE_FILE="@0@"'.format(import('fs').name(seine_module.full_path())),
    '-DSEINE_MODULES_FOLDER="@0@"'.format(get_option('prefix') / modulesdir),
    '-DSEINE_OPENSSL="@0@"'.format(openssl_prefix / 'bin/openssl'),
  ],
  include_directories: root,
  link_with: [command_archive, os_archive],
  dependencies: [seine.partial_dependency(compile_args: true, includes: true), libcrypto, dl],
  install: true,
  # With the system's libcrypto instead of its own, it would edit the wrong OpenSSL's file.
  install_rpath: command_program['install_rpath'],
)
