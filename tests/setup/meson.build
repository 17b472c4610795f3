mock_provider = shared_module('mock', 'mock_provider.c',
  name_prefix: '',
  c_args: '-Wno-unused-parameter',
  include_directories: root,
  dependencies: libcrypto,
)

foreach name : [
  'arguments', 'attributes', 'constant_time', 'edits', 'files', 'full_disk', 'includes',
  'interruptions', 'layouts', 'names', 'node', 'order', 'policy', 'refusals', 'released', 'removal',
  'status', 'truth',
]
  test('setup-' + name, find_program(name + '.sh'),
    env: test_env + {
      'IS_PLAIN_POSIX': is_plain_posix.to_string(),
      'SEINE_SETUP': seine_setup.full_path(),
      'MOCK_PROVIDER': mock_provider.full_path(),
    },
    depends: [mock_provider, seine_module, seine_setup],
    suite: 'setup',
    timeout: 300,
  )
endforeach

if not meson.is_cross_build()
  faulty_setup = executable('faulty-setup', '../command/faults.c',
    objects: seine_setup.extract_all_objects(recursive: false),
    c_args: '-D_GNU_SOURCE',
    link_args: wrapped,
    link_with: [command_archive, os_archive],
    dependencies: [libcrypto, dl, threads],
  )
  test('setup-faults', find_program('faults.sh'),
    env: test_env + {'FAULTY_SETUP': faulty_setup.full_path()},
    depends: [faulty_setup, seine_module],
    suite: 'setup',
    timeout: 300,
  )
endif
