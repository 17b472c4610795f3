install_man('seine-setup.1', 'provider-seine.7')
