# What -Dlegacy_names=false gives, from the objects at hand: nothing draws in the rest of legacy/.
alone_module = shared_module('seine',
  '../../provider/module.c', '../../provider/legacy/left_out.c',
  name_prefix: '',
  c_args: privacy_args,
  include_directories: root,
  link_with: provider_archive,
  dependencies: [libcrypto_headers, threads, dl],
  gnu_symbol_visibility: 'hidden',
)
if on_windows
  subdir_done() # scripts/checks/windows.sh tries that module
endif

if get_option('b_sanitize') == 'none' and not get_option('b_coverage')
  test('module imports', find_program('imports.sh'),
    args: alone_module, env: test_env, suite: 'linking')
  if makes_names_local
    test('archive symbols', find_program('archive.sh'),
      args: [seine_library, library_parts, library_folders], env: test_env, suite: 'linking')
  endif
endif

frees_late = executable('frees_late', 'frees_late_main.c',
  include_directories: root,
  link_with: shared_library('frees_late', 'frees_late.c',
    include_directories: root, dependencies: seine),
)
foreach how : ['built-in', 'module', 'algorithm']
  test('freed in a destructor, ' + how, frees_late,
    args: how, env: test_env, depends: seine_module, suite: 'linking')
endforeach
