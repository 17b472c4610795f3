legacy_names_test = executable('legacy-names',
  'fips.c', 'hosts.c', 'main.c', 'startup.c', 'support.c', 'table.c',
  dependencies: [test_support, seine],
  export_dynamic: true,
)
legacy_cases = not get_option('legacy_names') ? ['left_out_of_the_build'] : [
  'off_by_default', 'every_name', 'key_readers_are_not_entered', 'errors_have_reasons',
  'unloading', 'freeing', 'existing_name', 'existing_object', 'settings_apply',

  'threads_with_own_contexts', 'threads_with_default_context', 'threads_that_start_with_a_look_up',
  'names_wait_for_a_fetch_among_threads', 'report_counts_deferred_names', 'nested_load',
  'explicit_load', 'explicit_load_of_another_file', 'explicit_load_keeps_system_policy',
  'listing_before_any_fetch',

  'fips_first', 'fips_in_default_context', 'fips_after_providers', 'fips_at_run_time',
  'fips_provider_demanded',

  'count_is_written_only_where_needed', 'unknown_release', 'linked_into_the_program',
]
foreach name : legacy_cases
  test('legacy-names ' + name.replace('_', ' '), legacy_names_test, args: name,
    env: test_env, depends: seine_module, suite: ['apps', 'legacy-names'], timeout: 120,
  )
endforeach
