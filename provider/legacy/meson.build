provider_sources += files('report.c')
if get_option('legacy_names')
  provider_sources += files(
    'catalog.c', 'entry.c', 'fips_watch.c', 'host.c', 'legacy.c', 'methods.c', 'objects.c',
    'timing.c',
  )
else
  provider_sources += files('left_out.c')
endif
