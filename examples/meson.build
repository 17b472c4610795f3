# The examples use only OpenSSL's interface, and find Seine through its configuration.
example_support = declare_dependency(
  link_with: static_library('example-support', 'support.c', dependencies: libcrypto),
  dependencies: libcrypto,
)

# The two servers are written for POSIX.
examples = {}
foreach name : ['aead', 'decrypt', 'personalized-mac'] + (on_windows ? [] : ['twine-gateway'])
  examples += {name: executable(name, name.underscorify() + '.c', dependencies: example_support)}
endforeach

libssl = dependency('libssl', version: '>= 3.0', required: false)
if libssl.found() and not on_windows
  examples += {
    'ticket-server': executable('ticket-server', 'ticket_server.c',
      dependencies: [example_support, libssl],
    ),
  }
endif
