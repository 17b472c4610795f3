os_folder = host_machine.system() == 'windows' ? 'windows' : 'posix'

# What the provider needs. The commands need it too.
os_provider_sources = files(os_folder / 'host.c', os_folder / 'thread.c')

# What the commands need besides.
if os_folder == 'windows'
  os_sources = files(
    'windows/access.c', 'windows/child.c', 'windows/command_line.c', 'windows/console.c',
    'windows/draft.c', 'windows/ending.c', 'windows/error.c', 'windows/facts.c',
    'windows/file.c', 'windows/folder.c', 'windows/path.c', 'windows/process.c',
    'windows/terminal.c', 'windows/text.c', 'windows/wildcards.c',
  )
else
  is_plain_posix = host_machine.system() != 'linux' or get_option('plain_posix')
  os_sources = files(
    'posix/child.c', 'posix/draft.c', 'posix/ending.c', 'posix/facts.c', 'posix/file.c',
    'posix/folder.c', 'posix/folder_lock.c', 'posix/path.c', 'posix/printable.c', 'posix/process.c',
    'posix/stream.c', 'posix/terminal.c',
    is_plain_posix ? 'posix/plain.c' : 'posix/linux.c',
  )
endif
os_archive = static_library('os', os_sources, 'sectors.c', os_folder / 'thread.c',
  c_args: '-D_GNU_SOURCE',
  include_directories: root,
  implicit_include_directories: false, # os/process.h would hide Windows' <process.h>
  dependencies: threads,
  build_by_default: false,
)
