provider_sources += files(
  'skein_kdf.c', 'table.c',
)
