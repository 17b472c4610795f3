provider_sources += files(
  'digest.c', 'table.c',
)
