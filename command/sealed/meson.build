command_sources += files(
  'chunk.c', 'decrypt.c', 'encrypt.c', 'header.c', 'keygen.c', 'keys.c', 'losses.c', 'range.c',
  'rekey.c', 'request.c', 'source.c', 'unlock.c', 'format/layout.c',
)
