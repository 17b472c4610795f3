windows_os = declare_dependency(link_with: os_archive, include_directories: root)

test('windows layer',
  executable('test-layer', 'layer.c', dependencies: [windows_os, cmocka.as_system(), test_support]),
  suite: 'windows', timeout: 120)

# The scripts run on Linux, and compare with its `seine`, whose path they take from SEINE_NATIVE.
if build_machine.system() != 'linux'
  subdir_done()
endif
windows_helper = executable('helper', 'helper.c', dependencies: windows_os)
foreach name : ['child', 'console', 'exchange', 'names', 'outputs']
  test('windows ' + name, find_program(name + '.sh'),
    suite: 'windows',
    env: test_env + {
      'SEINE_TOOLS': meson.current_build_dir(),
      'SEINE_WINDOWS_PROGRAMS': import('fs').parent(openssl_prefix),
    },
    depends: [seine_command, skeinsum, windows_helper],
    timeout: 300,
  )
endforeach
