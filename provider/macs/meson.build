provider_sources += files(
  'skein_mac.c', 'table.c', 'threefish_cmac.c',
)
