command_sources += files(
  'advice.c', 'algorithm.c', 'batch.c', 'check.c', 'command.c', 'hasher.c', 'manifest.c',
  'printer.c', 'request.c', 'walk.c',
)
