provider_sources += files(
  'aead.c', 'block_modes.c', 'buffers.c', 'ccm.c', 'chaining.c', 'cipher.c', 'context.c', 'cts.c',
  'eax.c', 'gcm.c', 'ocb.c', 'parameters.c', 'primitives.c', 'siv.c', 'skein_stream.c',
  'stream_modes.c', 'streaming_aead.c', 'table.c', 'xts.c',
)
