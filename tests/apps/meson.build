legacy_names_test = executable('legacy-names', 'legacy_names.c',
  dependencies: [test_support, libcrypto, dependency('dl')],
)
foreach name : [
  'off_by_default', 'every_name', 'errors_have_reasons', 'unloading', 'freeing',
  'threads_with_own_contexts', 'threads_with_default_context', 'nested_load', 'explicit_load',
  'existing_name', 'existing_object',
  'fips_first', 'fips_in_default_context', 'fips_after_providers', 'fips_at_run_time',
  'settings_apply',
]
  test('legacy-names ' + name.replace('_', ' '), legacy_names_test, args: name,
    env: test_env, depends: seine_module, suite: ['apps', 'legacy-names'], timeout: 120,
  )
endforeach
