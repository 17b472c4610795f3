provider_sources += files(
  'catalog.c', 'entry.c', 'fips_watch.c', 'legacy.c', 'methods.c', 'objects.c', 'pin.c',
  'timing.c',
)
