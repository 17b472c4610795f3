provider_sources += files(
  'cmac.c', 'mac.c', 'skein_mac.c', 'table.c',
)
