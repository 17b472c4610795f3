# None of Seine's inner names, such as ocb_start, may clash with those of a program that links
# libseine.a. This chooses how, and sets the flags that all of the library's sources need for it.
compiler_for_target = cc.cmd_array()
foreach argument : get_option('c_args')
  if argument.startswith('-m') or argument.startswith('--target')
    compiler_for_target += argument
  endif
endforeach

# The first of these commands that the linker knows joins the objects into one. Without its flag,
# the final link would discard a shared group, such as i386's thunks, that local calls still need.
join_command = []
if cc.get_define('__ELF__') != ''
  foreach flag : ['-Wl,--force-group-allocation', []]
    candidate = [compiler_for_target, '-r', '-nostdlib', flag]
    if run_command(candidate, '-x', 'c', '/dev/null', '-o', meson.current_build_dir() / 'probe.o',
        check: false).returncode() == 0
      join_command = candidate
      break
    endif
  endforeach
endif

# The compiler knows the objcopy for its target.
objcopy = run_command(compiler_for_target, '-print-prog-name=objcopy', check: false).stdout().strip()
makes_names_local = (join_command.length() > 0 and objcopy != ''
  and find_program(objcopy, required: false, native: true).found())

library_folders = []
foreach path : ['impl', 'provider', 'os/posix/host.c', 'os/posix/thread.c']
  library_folders += meson.project_source_root() / path
endforeach

if makes_names_local
  # objcopy cannot change the names in objects that await link-time optimization.
  privacy_args = cc.get_supported_arguments('-fno-lto')
else
  # Any toolchain can do this: the names stay global, but begin with seine_.
  configure_file(output: 'prefix.h', capture: true,
    command: [find_program('prefix.py'), library_folders])
  privacy_args = ['-include', meson.current_build_dir() / 'prefix.h']
endif
