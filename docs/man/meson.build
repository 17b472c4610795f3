# The manual, laid out as in the source so that its links work, and the manual pages that point to it.
manual = get_option('datadir') / 'doc' / 'seine'

install_data('../../README.md', '../../CHANGELOG.md', '../../SECURITY.md', '../../LICENSE',
  install_dir: manual)
install_subdir('../../docs', install_dir: manual, exclude_directories: 'man')
install_subdir('../../examples', install_dir: manual,
  exclude_files: 'meson.build',
  exclude_directories: ['python/__pycache__', 'python/volume_formats/__pycache__'])
install_data(configurations, install_dir: manual / 'conf')

install_root = import('fs').is_absolute(manual) ? '$DESTDIR' : '$MESON_INSTALL_DESTDIR_PREFIX/'
meson.add_install_script('sh', '-c', '"$0" "' + install_root + '$1"/docs/*.md',
  meson.project_source_root() / 'scripts/lib/unlink-source', manual)

foreach page : ['seine.1', 'skeinsum.1', 'seine-setup.1', 'provider-seine.7']
  install_man(configure_file(input: page, output: page,
    configuration: {'MANUAL': get_option('prefix') / manual / 'docs'}))
endforeach
