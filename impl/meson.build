impl_args = []
# Stack use and constant time are checked at this level. Unoptimized, a kernel needs far more stack.
# It comes first, because to clang it also undoes the next two flags.
if get_option('b_sanitize') == 'none' and not get_option('b_coverage')
  impl_args += '-O2'
endif
# The kernels say exactly what is vector code. Left to itself, clang packs scalar Threefish into
# SSE registers and runs it at less than half the speed.
impl_args += cc.get_supported_arguments('-fno-tree-vectorize', '-fno-tree-slp-vectorize')
# Vectors pass only between static functions, so their calling convention does not matter.
impl_args += cc.get_supported_arguments('-Wno-psabi')
# Or where the linker happens to put an unrolled kernel can halve its speed.
impl_args += cc.get_supported_arguments('-falign-functions=64')
# Inlined into the provider, a mode's secrets would sit above the part of the stack that is wiped.
impl_args += cc.get_supported_arguments('-fno-lto')
impl_args += privacy_args
platform_args = []

impl_sources = files(
  'block_cipher.c', 'cpu.c', 'plans.c', 'self_test.c', 'stack.c',
  'ghash/ghash.c', 'ghash/portable.c',
  'modes/cbc.c', 'modes/ccm.c', 'modes/cfb.c', 'modes/cmac.c', 'modes/ctr.c', 'modes/eax.c',
  'modes/feedback8.c', 'modes/gcm.c', 'modes/gcm_siv.c', 'modes/lrw.c', 'modes/ocb.c',
  'modes/ofb.c', 'modes/siv.c', 'modes/wrap.c', 'modes/xts.c',
  'skein/kernel.c', 'skein/nodes.c', 'skein/output.c', 'skein/portable.c', 'skein/prng.c',
  'skein/skein.c', 'skein/tree.c', 'skein/ubi.c',
  'threefish/portable.c', 'threefish/schedule.c', 'threefish/threefish.c',
  'twine/portable.c', 'twine/twine.c',
  'twofish/bit_sliced.c', 'twofish/family.c', 'twofish/portable.c', 'twofish/q.c',
  'twofish/schedule.c', 'twofish/table_key.c', 'twofish/tables.c', 'twofish/twofish.c',
)

# Each instruction set is built with its own flags, and entered only after cpu_detect().
# If this misses a CPU that has kernels, cpu.c refuses to compile.
instruction_sets = {}
if host_machine.cpu_family() == 'x86_64' and cc.sizeof('void *') == 8
  platform_args += '-DSEINE_X86_64'
  avx2 = ['-mavx2']
  if cc.get_id() == 'clang'
    # Or clang spills vectors to unaligned slots, and one that straddles a page halves the speed.
    avx2 += '-mstackrealign'
  elif on_windows
    # While gcc writes Windows' unwind tables, it aligns the stack to only 16 bytes. Spills then cost
    # up to a fifth of the speed, or crash. No exception passes through a kernel but a fault.
    avx2 += ['-fno-asynchronous-unwind-tables', '-fno-unwind-tables']
  endif
  avx512 = avx2 + ['-mavx512f', '-mavx512bw', '-mavx512dq', '-mavx512vl']
  instruction_sets = {
    'x86-64': [[], files('stack_x86_64.S', 'skein/x86_64.S', 'twofish/bmi2_chain.S',
                         'twofish/bmi2_pairs.S')],
    'ssse3': [['-mssse3'], files('twine/ssse3.c', 'twofish/ssse3.c')],
    'pclmul': [['-mssse3', '-mpclmul'], files('ghash/pclmul.c')],
    'avx2': [avx2, files('skein/avx2.c', 'skein/avx2_five.c', 'threefish/avx2.c',
                         'threefish/avx2_five.c', 'twine/avx2.c', 'twofish/avx2.c')],
    'avx2-vpclmul': [avx2 + ['-mpclmul', '-mvpclmulqdq'], files('ghash/avx2.c')],
    'avx512': [avx512, files('skein/avx512.c', 'skein/halves512.c', 'skein/halves1024.c',
                             'threefish/avx512.c', 'threefish/halves512.c',
                             'threefish/halves1024.c', 'twine/avx512.c')],
    'avx512-vpclmul': [avx512 + ['-mpclmul', '-mvpclmulqdq'], files('ghash/avx512.c')],
    'avx512-gfni': [avx512 + ['-mavx512vbmi', '-mgfni'],
                    files('twofish/avx512.c', 'twofish/avx512_serial.c')],
  }
elif host_machine.cpu_family() == 'aarch64' and host_machine.endian() == 'little'
  platform_args += '-DSEINE_AARCH64'
  instruction_sets = {
    'neon': [[], files('twine/neon.c', 'twofish/neon.c')],
    # Every Apple CPU has PMULL, and its compilers know that.
    'pmull': [host_machine.system() == 'darwin' ? [] : ['-march=armv8-a+crypto'], files('ghash/pmull.c')],
  }
endif

kernel_args = impl_args + platform_args
if get_option('fuzzer')
  # The fuzzer has no branch to find in a kernel, and these would triple its time to compile.
  kernel_args += '-fno-sanitize=undefined,fuzzer-no-link'
endif

kernel_libraries = []
foreach name, set : instruction_sets
  kernel_libraries += static_library('kernels-' + name, set[1],
    c_args: kernel_args + set[0],
    include_directories: root,
    gnu_symbol_visibility: 'hidden',
  )
endforeach

impl = declare_dependency(
  link_with: static_library('impl', impl_sources,
    c_args: impl_args + platform_args,
    include_directories: root,
    gnu_symbol_visibility: 'hidden',
    link_whole: kernel_libraries,
  ),
  include_directories: root,
  compile_args: privacy_args,
)
