# An installed file reads the configuration of the OpenSSL that Seine was built for, and no other.
# Where that OpenSSL cannot be asked, the file searches the usual places, as it does in a checkout.
host_openssl = find_program(openssl_prefix / 'bin/openssl', required: false)
openssl_folder = ''
if host_openssl.found() and not meson.is_cross_build() and not on_windows
  openssl_folder = run_command(host_openssl, 'info', '-configdir',
    env: {'OPENSSL_CONF': '/dev/null'}, check: false).stdout().strip()
endif

configurations = files('seine.cnf', 'seine-legacy.cnf')
if openssl_folder != ''
  configurations = []
  foreach name : ['seine.cnf', 'seine-legacy.cnf']
    configurations += configure_file(input: name, output: name, capture: true, command: [
      'sed', '-e', '/etc.ssl.openssl/,/etc.pki.tls/d',
      '-e', 's|/usr/lib/ssl|"' + openssl_folder + '"|', '@INPUT@',
    ])
  endforeach
endif
install_data(configurations, install_dir: get_option('datadir') / 'seine')
