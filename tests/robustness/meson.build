is_instrumented = get_option('b_sanitize') != 'none' or get_option('b_coverage')
frames_as_shipped = not is_instrumented

robustness_support = static_library('robustness-support',
  'cipher_workload.c', 'heap.c', 'workload.c',
  dependencies: evp_support,
)

is_elf = host_machine.system() not in ['windows', 'darwin']
foreach name : ['advertised_sizes', 'allocation_failure', 'memory_use', 'misleading_success',
                'reloading', 'stack_budget', 'threads', 'wiped_heap', 'wiped_stack',
                'wiped_worker'] + (is_elf ? ['thread_failure'] : [])
  program = executable(name, name + '.c',
    c_args: '-DSTACK_FRAMES_ARE_AS_SHIPPED=@0@'.format(frames_as_shipped.to_int()),
    link_with: robustness_support,
    dependencies: evp_support,
    export_dynamic: name == 'thread_failure',
  )
  test(name, program, env: test_env, depends: seine_module, suite: 'robustness', timeout: 300)
endforeach

if on_windows
  subdir_done()
endif

build_kind = is_instrumented ? 'instrumented' : 'plain'
hardening_args = [build_kind]
foreach kernels : kernel_libraries
  if kernels.name() == 'kernels-x86-64'
    hardening_args += kernels.full_path()
  endif
endforeach
if is_elf
  test('hardening', find_program('hardening.sh'),
    args: hardening_args, env: test_env, depends: [seine_module, kernel_libraries],
    suite: 'robustness')
endif

foreach name, suite : {
  'cipher_sweep': ['robustness', 'sweeps'], 'skein_sweep': ['robustness', 'sweeps'],
  'speed_sweep': ['slow', 'rare'], 'twine_limit': ['slow', 'rare'],
}
  test(name, find_program(name + '.sh'),
    args: build_kind, env: test_env, depends: seine_module, suite: suite, timeout: 300)
endforeach

if get_option('fuzzer')
  subdir('fuzz')
endif
