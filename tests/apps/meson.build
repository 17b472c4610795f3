subdir('legacy')

apps_env = test_env + {
  'EXAMPLES': meson.project_build_root() / 'examples',
  'OPENSSL_VERSION': libcrypto.version(),
  'HAS_LEGACY_NAMES': get_option('legacy_names').to_string(),
}
apps_depends = [seine_module]
foreach name, example : examples
  apps_depends += example
endforeach

# These show the rules against losing data, so they run on every OpenSSL.
rule_tests = [
  'cms_without_oid', 'enc_lengths', 'keys_reading', 'own_oids', 'php', 'skein_oids', 'speed',
  'traditional_pem',
]

foreach name : [
  'openvpn', 'nginx', 's_server', 'stunnel', 'python', 'php', 'php_mcrypt_vectors', 'ruby', 'node',
  'apache', 'openssh', 'postfix', 'redis', 'sqlcipher',
  'keys_writing', 'keys_reading', 'traditional_pem', 'ecdsa', 'skein_oids', 'own_oids', 'speed',
  'botan', 'botan_keys', 'real_files', 'enc_lengths', 'cms_without_oid',
  'example_aead', 'example_decrypt', 'example_personalized_mac', 'example_ticket_server',
  'example_twine_gateway',
]
  test(name, find_program(name + '.sh'),
    env: apps_env, depends: apps_depends, timeout: 180,
    suite: name in rule_tests ? ['apps', 'rules'] : 'apps',
  )
endforeach

foreach language : ['node', 'php', 'python', 'ruby']
  test('every name in ' + language, find_program('every_name.sh'), args: language,
    env: apps_env, depends: apps_depends, suite: 'apps', timeout: 180,
  )
endforeach
