command_sources += files(
  'catalog.c', 'command.c', 'context.c', 'message.c', 'request.c', 'sectors.c',
)
