foreach name, sources : {
  'layer': layer_sources + files('../robustness/heap.c'),
  'built_in': [],
}
  test(name, executable(name, name + '.c', sources, dependencies: [test_support, seine]),
    suite: 'library')
endforeach
