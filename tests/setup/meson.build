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
