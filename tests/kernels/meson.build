levels = ['portable']
if '-DSEINE_X86_64' in platform_args
  levels += ['ssse3', 'avx2', 'avx512']
elif '-DSEINE_AARCH64' in platform_args
  levels += ['neon']
endif

level_support = declare_dependency(
  link_with: static_library('level-support', 'level.c', dependencies: test_support),
  dependencies: test_support,
)

foreach name : [
  'block_kernels', 'ghash_kernels', 'self_test', 'skein_kernels', 'skein_tree', 'stack_depth',
  'twine_paper',
]
  program = executable(name, name + '.c',
    dependencies: level_support,
  )
  foreach level : levels
    test(name + ' ' + level, program, args: level, suite: 'kernels', timeout: 300)
  endforeach
endforeach

test('kernel_calls', executable('kernel_calls', 'kernel_calls.c', dependencies: test_support),
  suite: 'kernels', timeout: 300)

# Run by scripts/checks/constant-time.sh, under a checker.
sanitizes_memory = get_option('b_sanitize') == 'memory'
if sanitizes_memory or cc.has_header('valgrind/memcheck.h')
  executable('constant_time', 'constant_time.c',
    c_args: sanitizes_memory ? '-DSEINE_MEMORY_SANITIZER' : [],
    dependencies: level_support,
    build_by_default: false,
  )
endif
