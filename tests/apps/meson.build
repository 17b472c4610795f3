legacy_names_test = executable('legacy-names', 'legacy_names.c',
  dependencies: [test_support, libcrypto, dl],
)
foreach name : [
  'off_by_default', 'every_name', 'errors_have_reasons', 'unloading', 'freeing',
  'threads_with_own_contexts', 'threads_with_default_context', 'no_stand_in_among_threads',
  'nested_load', 'explicit_load',
  'explicit_load_of_another_file', 'explicit_load_keeps_system_policy', 'listing_before_any_fetch',
  'existing_name', 'existing_object',
  'fips_first', 'fips_in_default_context', 'fips_after_providers', 'fips_at_run_time',
  'settings_apply',
]
  test('legacy-names ' + name.replace('_', ' '), legacy_names_test, args: name,
    env: test_env, depends: seine_module, suite: ['apps', 'legacy-names'], timeout: 120,
  )
endforeach

apps_env = test_env + {
  'EXAMPLES': meson.project_build_root() / 'examples',
  'OPENSSL_VERSION': libcrypto.version(),
}
apps_depends = [seine_module]
foreach name, example : examples
  apps_depends += example
endforeach

foreach name : [
  'openvpn', 'nginx', 's_server', 'python', 'php', 'php_mcrypt_vectors', 'ruby', 'node',
  'keys_writing', 'keys_reading', 'traditional_pem', 'ecdsa', 'botan', 'real_files',
  'example_aead', 'example_decrypt', 'example_personalized_mac', 'example_ticket_server',
  'example_twine_gateway',
]
  test(name, find_program(name + '.sh'),
    env: apps_env, depends: apps_depends, suite: 'apps', timeout: 180,
  )
endforeach
