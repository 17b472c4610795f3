foreach name, suite : {
  'enc': 'cli', 'gnupg': 'cli', 'manual': 'cli', 'skein': 'cli', 'try': 'slow',
  'large_input': ['slow', 'rare'],
}
  test(name, find_program(name + '.sh'),
    env: test_env, depends: [seine_module, skeinsum], suite: suite, timeout: 900)
endforeach

test('configurations', find_program('configurations.sh'),
  env: test_env + {'SEINE_INSTALLED_CONF': meson.project_build_root() / 'conf'},
  depends: seine_module, suite: 'cli', timeout: 300)

foreach part : ['life', 'tidying', 'manifest']
  test('backups ' + part, find_program('backups.sh'), args: part,
    env: test_env + {'SEINE_TOOLS': command_folder}, depends: [seine_module, skeinsum], suite: 'cli',
    timeout: 300)
endforeach
