command_sources += files(
  'controls.c', 'hex.c', 'input.c', 'options.c', 'output.c', 'pieces.c', 'pipeline.c',
  'progress.c', 'quote.c', 'report.c', 'secret.c', 'suggest.c', 'text.c', 'transfer.c',
)
