twine_paper = static_library('twine-paper', 'twine_paper.c',
  c_args: '-DSEINE_X86_64' in platform_args ? '-mssse3' : [],
  dependencies: impl,
)

executable('seine-bench',
  'chart.c', 'clock.c', 'evp.c', 'main.c', 'probe.c', 'race.c', 'reports.c', 'rows.c',
  c_args: peer_args,
  dependencies: [impl, libcrypto, peers],
  link_with: twine_paper,
)

subdir('python')
