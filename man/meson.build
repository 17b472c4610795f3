install_man('seine-setup.1')
