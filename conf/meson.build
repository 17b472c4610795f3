install_data('seine.cnf', 'seine-legacy.cnf', install_dir: get_option('datadir') / 'seine')
