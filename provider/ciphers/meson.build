provider_sources += files(
  'aead.c', 'asn1.c', 'block_modes.c', 'blockwise.c', 'botan_keys.c', 'buffers.c', 'ccm.c',
  'chaining.c', 'cipher.c', 'constants.c', 'context.c', 'ctr.c', 'cts.c', 'eax.c', 'gcm.c', 'gcm_siv.c',
  'lrw.c', 'ocb.c', 'parameters.c', 'primitives.c', 'siv.c', 'skein_stream.c', 'stream_modes.c',
  'streaming_aead.c', 'table.c', 'usage.c', 'wrap.c', 'xts.c',
)
