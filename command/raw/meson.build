command_sources += files('command.c', 'message.c', 'request.c', 'sectors.c')
