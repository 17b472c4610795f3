command_args = ['-D_GNU_SOURCE']

# The tests link these again, with system calls that fail.
command_archive = static_library('command',
  files(
    'list.c', 'main.c',
    'common/hex.c', 'common/input.c', 'common/leftover.c', 'common/library.c', 'common/options.c',
    'common/output.c', 'common/pieces.c', 'common/pipeline.c', 'common/progress.c',
    'common/quote.c', 'common/report.c', 'common/secret.c', 'common/suggest.c',
    'common/transfer.c',
    'raw/catalog.c', 'raw/command.c', 'raw/context.c', 'raw/message.c', 'raw/request.c',
    'raw/sectors.c',
    'sealed/chunks.c', 'sealed/command.c', 'sealed/header.c', 'sealed/keys.c',
    'sum/algorithm.c', 'sum/batch.c', 'sum/check.c', 'sum/command.c', 'sum/hasher.c',
    'sum/manifest.c', 'sum/printer.c', 'sum/request.c',
  ),
  c_args: command_args,
  include_directories: root,
  dependencies: seine.partial_dependency(compile_args: true, includes: true),
)

libcrypto_is_the_systems = libcrypto.get_variable(pkgconfig: 'prefix') == '/usr'
seine_command = executable('seine',
  link_whole: command_archive,
  dependencies: seine,
  link_args: cc.get_supported_link_arguments('-Wl,-z,relro', '-Wl,-z,now', '-Wl,-z,noexecstack'),
  install: true,
  install_rpath: libcrypto_is_the_systems ? '' : libcrypto.get_variable(pkgconfig: 'libdir'),
)

skeinsum = custom_target('skeinsum',
  output: 'skeinsum',
  command: ['ln', '-sf', 'seine', '@OUTPUT@'],
  depends: seine_command,
  build_by_default: true,
)
install_symlink('skeinsum', pointing_to: 'seine', install_dir: get_option('bindir'))
command_folder = meson.current_build_dir()

completions = get_option('datadir') / 'bash-completion/completions'
install_data('completion.bash', rename: 'seine', install_dir: completions)
install_symlink('skeinsum', pointing_to: 'seine', install_dir: completions)
