foreach name : [
  'arguments', 'attributes', 'edits', 'files', 'layouts', 'node', 'refusals', 'removal', 'status',
]
  test('setup-' + name, find_program(name + '.sh'),
    env: test_env + {'SEINE_SETUP': seine_setup.full_path()},
    depends: [seine_module, seine_setup],
    suite: 'setup',
    timeout: 300,
  )
endforeach
