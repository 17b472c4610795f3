evp_test_support = declare_dependency(
  link_with: static_library('evp-test-support', '../support/records.c', '../support/sample.c',
    dependencies: evp_support),
  dependencies: evp_support,
)

foreach name : [
  'cipher_errors', 'cipher_features', 'cipher_params', 'cipher_traits',
  'digests', 'encryption_rules', 'every_cipher', 'frozen',
  'gcm_siv', 'key_readers', 'key_wrap', 'known_answers', 'lrw', 'macs_and_kdfs', 'newer_hosts',
  'output_room', 'prng', 'published_ciphers', 'published_skein', 'run_ahead', 'same_as_aes', 'settings',
  'wide_ocb',
]
  also = name.startswith('published_') ? ['peers'] : []
  also += name == 'encryption_rules' ? ['rules'] : []
  test(name, executable(name, name + '.c', dependencies: evp_test_support),
    env: test_env, depends: seine_module, timeout: 600, suite: ['evp'] + also)
endforeach

if host_machine.cpu_family() == 'aarch64' and host_machine.system() == 'linux'
  test('dit',
    executable('dit', 'dit.c', '../../provider/threads.c', '../../os/posix/thread.c',
      dependencies: [evp_support, dependency('threads')], export_dynamic: true),
    env: test_env, depends: seine_module, suite: 'evp', timeout: 600)
endif

test('param_values',
  executable('param_values', 'param_values.c', '../../provider/param_values.c',
    dependencies: evp_support),
  suite: 'evp')

against_peer = executable('against_peer', 'against_peer.c', dependencies: [evp_support, peers])
foreach peer : ['libgcrypt', 'Botan', 'Nettle', 'Crypto++']
  test('against ' + peer, against_peer,
    args: peer, env: test_env, depends: seine_module, suite: ['evp', 'peers'], timeout: 600)
endforeach

gcrypt_1_10 = dependency('libgcrypt', method: 'pkg-config', version: '>= 1.10', required: false)
test('against libgcrypt, wrap and GCM-SIV',
  executable('against_gcrypt', 'against_gcrypt.c', dependencies: [evp_test_support, gcrypt_1_10],
    c_args: gcrypt_1_10.found() ? '-DHAVE_GCRYPT' : []),
  env: test_env, depends: seine_module, suite: ['evp', 'peers'], timeout: 600)
