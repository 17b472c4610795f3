# The scripts run the command themselves, which they cannot do for another CPU.
if meson.is_cross_build()
  subdir_done()
endif

wrapped = []
foreach name : ['read', 'write', 'fsync', 'close', 'renameat2', 'pthread_create']
  wrapped += '-Wl,--wrap=' + name
endforeach
tools = [
  executable('faulty-seine', 'faults.c',
    c_args: command_args, link_args: wrapped, link_whole: command_archive, dependencies: seine),
  executable('on-terminal', 'on_terminal.c', dependencies: cc.find_library('util', required: false)),
]

botan = dependency(['botan-3', 'botan-2'], method: 'pkg-config', required: false, include_type: 'system')
gcrypt = dependency('libgcrypt', method: 'pkg-config', required: false, include_type: 'system')
if botan.found() and gcrypt.found() and add_languages('cpp', required: false, native: false)
  foreach name : ['reference-decrypt', 'botan-encrypt']
    tools += executable(name, name.underscorify() + '.cpp', dependencies: [botan, gcrypt])
  endforeach
endif

command_tests = {
  'env': test_env + {'SEINE_TOOLS': meson.current_build_dir()},
  'depends': [seine_module, skeinsum, tools],
  'timeout': 300,
}
foreach name : ['damage', 'encrypt', 'files', 'like_sha512sum', 'other_libraries', 'raw', 'secrets',
                'sectors', 'sum', 'terminal', 'usage']
  test('command ' + name, find_program(name + '.sh'), suite: 'command', kwargs: command_tests)
endforeach
recipes = find_program('recipes.sh')
foreach samples : ['frozen', 'disk']
  test('recipes ' + samples, recipes, args: samples, suite: 'command', kwargs: command_tests)
endforeach
test('command memory', find_program('memory.sh'), suite: 'slow',
  kwargs: command_tests + {'timeout': 900})

# The fuzzer's own script builds it. This is for the linter, which needs a compile command.
static_library('fuzz-parsers', 'fuzz/parsers.c', include_directories: root, build_by_default: false)
