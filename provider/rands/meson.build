provider_sources += files(
  'seed_source.c', 'skein_prng.c', 'table.c',
)
