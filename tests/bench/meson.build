test('disturbed_rows',
  executable('disturbed_rows', 'disturbed_rows.c', '../../bench/race.c', '../../bench/peers/peer.c',
    dependencies: test_support,
  ),
  suite: 'bench',
)
