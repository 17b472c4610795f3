cmocka = dependency('cmocka', required: get_option('tests'))
if not cmocka.found()
  subdir_done()
endif

test_support = declare_dependency(
  link_with: static_library('test-support', 'support/private_stack.c', 'support/test.c',
    dependencies: [cmocka, impl]),
  dependencies: [cmocka, impl, on_windows ? cc.find_library('pthread') : threads],
  # cmocka hands every test a state, which few of them need.
  compile_args: '-Wno-unused-parameter',
)

subdir('kernels')
if not on_windows
  subdir('bench')
endif
if not get_option('provider')
  subdir_done()
endif

evp_support = declare_dependency(
  link_with: static_library('evp-support', 'support/evp.c', dependencies: [test_support, libcrypto]),
  dependencies: [test_support, libcrypto],
)

openssl = find_program(openssl_prefix / 'bin/openssl', 'openssl')
test_env = {
  'OPENSSL': openssl.full_path(),
  'OPENSSL_CONF': '/dev/null',
  'OPENSSL_MODULES': module_folder,
  'SEINE_COMMANDS': command_folder,
  'SEINE_SOURCE': meson.project_source_root(),
  'SEINE_SYSTEM_ROOT': '/nowhere', # so that conf/ reads no configuration of this machine's
  'SEINE_VECTORS': meson.project_source_root() / get_option('vectors'),
}

subdir('evp')
subdir('robustness')
subdir('linking')
if on_windows
  subdir('windows')
else
  subdir('library')
  subdir('cli')
  subdir('command')
  subdir('setup')
  subdir('apps')
endif
