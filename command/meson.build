command_sources = files('list.c', 'main.c') + layer_sources
foreach folder : ['common', 'raw', 'sealed', 'sum']
  subdir(folder)
endforeach

# The tests link these again, with system calls that fail.
command_archive = static_library('command',
  command_sources,
  include_directories: root,
  dependencies: seine.partial_dependency(compile_args: true, includes: true),
)

libcrypto_is_the_systems = openssl_prefix == '/usr'
command_program = {
  'link_whole': command_archive,
  'link_with': os_archive,
  'dependencies': seine,
  'link_args': cc.get_supported_link_arguments('-Wl,-z,relro', '-Wl,-z,now', '-Wl,-z,noexecstack'),
  'install': true,
  'install_rpath': libcrypto_is_the_systems ? '' : libcrypto.get_variable(pkgconfig: 'libdir'),
}
seine_command = executable('seine', kwargs: command_program)
command_folder = meson.current_build_dir()

# The program acts by its name, and on Windows few users may make a link.
if on_windows
  skeinsum = executable('skeinsum', kwargs: command_program)
  subdir_done()
endif

skeinsum = custom_target('skeinsum',
  output: 'skeinsum',
  command: ['ln', '-sf', 'seine', '@OUTPUT@'],
  depends: seine_command,
  build_by_default: true,
)
install_symlink('skeinsum', pointing_to: 'seine', install_dir: get_option('bindir'))

completions = get_option('datadir') / 'bash-completion/completions'
install_data('completion.bash', rename: 'seine', install_dir: completions)
install_symlink('skeinsum', pointing_to: 'seine', install_dir: completions)
