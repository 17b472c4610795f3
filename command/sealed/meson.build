command_sources += files(
  'format/chunk.c', 'format/header.c', 'format/keys.c', 'format/layout.c',
  'advice.c', 'ciphers.c', 'decrypt.c', 'encrypt.c', 'key_text.c', 'keygen.c', 'keys.c', 'mend.c',
  'password.c', 'range.c', 'rekey.c', 'request.c', 'salvage.c', 'source.c', 'unlock.c',
)
