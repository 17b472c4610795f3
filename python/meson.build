# With -Dpython=true, as pip builds it, this is all that is installed. For tests and the
# benchmark it is the target `python-package`, and is imported from this folder of the build.
is_for_wheel = get_option('python')
is_for_tests = get_option('bench') or not get_option('tests').disabled()
if not is_for_wheel and (meson.is_cross_build() or not is_for_tests)
  subdir_done()
endif

python = import('python').find_installation(required: is_for_wheel)
if not python.found()
  subdir_done()
endif
# For Windows the other system's Python cannot be asked, so pkg-config describes it.
python_library = (on_windows
  ? dependency('python3', method: 'pkg-config')
  : python.dependency(required: is_for_wheel))
if not python_library.found() or python_library.version().version_compare('< 3.11')
  assert(not is_for_wheel, 'the package needs Python 3.11 or later')
  subdir_done()
endif

native_sources = layer_sources + files(
  'native/aead.c', 'native/arguments.c', 'native/catalog.c', 'native/cipher.c', 'native/cmac.c',
  'native/errors.c', 'native/hash.c', 'native/kdf.c', 'native/keyed.c', 'native/module.c',
  'native/objects.c', 'native/skein.c',
)
subdir('seine_crypto')
python_folder = meson.current_build_dir()
