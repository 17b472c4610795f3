package_folder = python.get_install_dir(pure: false, subdir: 'seine_crypto')
python_api = python_library.partial_dependency(compile_args: true, link_args: on_windows)

# meson names a module for the stable ABI only from 1.3, so this names it itself.
python_package = [shared_module('_native', native_sources,
  name_prefix: '',
  name_suffix: on_windows ? 'pyd' : 'abi3.so',
  include_directories: root,
  dependencies: [seine, python_api.as_system()],
  gnu_symbol_visibility: 'hidden',
  link_args: cc.get_supported_link_arguments(
    '-Wl,--exclude-libs,ALL', '-Wl,-z,relro', '-Wl,-z,now', '-Wl,-z,noexecstack',
  ),
  build_by_default: is_for_wheel,
  install: is_for_wheel,
  install_dir: package_folder,
  install_tag: 'python-runtime',
)]

python_files = ['__init__.py', '_names.py', '_native.pyi', 'py.typed']
if is_for_wheel
  python.install_sources(python_files, pure: false, subdir: 'seine_crypto')
else
  foreach file : python_files
    python_package += custom_target(input: file, output: file, command: ['cp', '@INPUT@', '@OUTPUT@'])
  endforeach
endif
alias_target('python-package', python_package)
