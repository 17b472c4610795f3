foreach name, suite : {
  'enc': 'cli', 'gnupg': 'cli', 'manual': 'cli', 'skein': 'cli', 'large_input': 'slow', 'try': 'slow',
}
  test(name, find_program(name + '.sh'),
    env: test_env, depends: [seine_module, skeinsum], suite: suite, timeout: 900)
endforeach
