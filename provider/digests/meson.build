provider_sources += files(
  'digest.c', 'serialize.c', 'table.c',
)
