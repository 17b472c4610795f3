# `run` configures a build in which the module, too, has sanitizers and coverage.
assert(cc.get_id() == 'clang', 'the fuzzer needs clang')
executable('fuzz',
  'ciphers.c', 'digests.c', 'kdfs.c', 'macs.c', 'main.c', 'params.c', 'rands.c', 'script.c',
  'transcript.c',
  include_directories: root,
  dependencies: libcrypto,
  link_args: '-fsanitize=fuzzer',
)
