# The scripts run the command themselves, which they cannot do for another CPU.
if meson.is_cross_build()
  subdir_done()
endif

wrapped = []
foreach name : ['read', 'write', 'fsync', 'syncfs', 'sync', 'close', 'fcntl', 'fcntl64', 'link',
                'linkat', 'rename', 'syscall', 'pthread_create', 'free', 'os_pause']
  wrapped += '-Wl,--wrap=' + name
endforeach
tools = [
  executable('faulty-seine', 'faults.c',
    c_args: '-D_GNU_SOURCE', link_args: wrapped, link_whole: command_archive, link_with: os_archive,
    dependencies: seine),
  # These objects take the place of the archive's.
  executable('foreign-seine', 'foreign.c', 'faults.c',
    files('../../os/posix/facts.c', '../../os/posix/file.c', '../../os/posix/process.c',
          '../../os/posix/stream.c'),
    c_args: ['-D_GNU_SOURCE', '-include', meson.current_source_dir() / 'foreign.h'],
    include_directories: root, link_args: wrapped, link_whole: command_archive, link_with: os_archive,
    dependencies: seine),
  executable('on-terminal', 'on_terminal.c', dependencies: cc.find_library('util', required: false)),
  executable('via-socket', 'via_socket.c'),
]

botan = dependency(['botan-3', 'botan-2'], method: 'pkg-config', required: false, include_type: 'system')
gcrypt = dependency('libgcrypt', method: 'pkg-config', required: false, include_type: 'system')
if botan.found() and gcrypt.found() and add_languages('cpp', required: false, native: false)
  foreach name : ['reference-decrypt', 'botan-encrypt']
    tools += executable(name, name.underscorify() + '.cpp', dependencies: [botan, gcrypt])
  endforeach
endif

command_tests = {
  'env': test_env + {
    'SEINE_TOOLS': meson.current_build_dir(),
    'SEINE_OS': is_plain_posix ? 'plain' : 'linux',
  },
  'depends': [seine_module, skeinsum, tools],
  'timeout': 300,
}
foreach name : ['damage', 'drafts', 'other_systems', 'encrypt', 'files', 'from_command', 'inputs', 'like_sha512sum', 'limits',
                'other_libraries', 'outputs', 'prompt', 'ranges', 'raw', 'recursive', 'rekey',
                'salvage', 'secrets', 'sectors', 'sum', 'terminal', 'usage']
  test('command ' + name, find_program(name + '.sh'), suite: 'command', kwargs: command_tests)
endforeach
as_root = find_program('as_root.sh')
foreach name : ['disks', 'mounts', 'owners']
  test('command ' + name, as_root, args: name, suite: 'command', kwargs: command_tests)
endforeach
test('recipes', find_program('recipes.sh'), suite: 'command', kwargs: command_tests)
test('command memory', find_program('memory.sh'), suite: 'slow',
  kwargs: command_tests + {'timeout': 900})

# The fuzzer's own script builds it. This is for the linter, which needs a compile command.
static_library('fuzz-parsers', 'fuzz/parsers.c', include_directories: root, build_by_default: false)
