provider_sources += files(
  'aead.c', 'block_modes.c', 'buffers.c', 'ccm.c', 'cipher.c', 'cts.c', 'gcm_eax.c', 'ocb.c',
  'parameters.c', 'plain.c', 'primitives.c', 'siv.c', 'skein_stream.c', 'stream_modes.c',
  'table.c', 'xts.c',
)
