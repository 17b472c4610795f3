tools = get_option('python_tools')
common = {
  'suite': 'python',
  'env': {
    'MYPY_CACHE_DIR': tools / 'mypy-cache',
    'PYTHONDONTWRITEBYTECODE': '1',
    'PYTHONPATH': python_folder,
    'SEINE_COMMANDS': test_env['SEINE_COMMANDS'],
    'SEINE_VECTORS': test_env['SEINE_VECTORS'],
  },
  'depends': [python_package, skeinsum],
  'timeout': 600,
}
in_source = common + {'workdir': meson.project_source_root()}

test('pytest', find_program(tools / 'bin/pytest'), args: '--quiet', priority: 1, kwargs: in_source)
test('ruff', find_program(tools / 'bin/ruff'), args: ['check', '--no-cache', '.'], kwargs: in_source)
test('mypy', find_program(tools / 'bin/mypy'), kwargs: in_source)
# The extension's signatures must be those of its stub.
test('stubtest', find_program(tools / 'bin/stubtest'), args: 'seine_crypto', workdir: tools,
  kwargs: common)
