install_man('seine.1', 'skeinsum.1', 'seine-setup.1', 'provider-seine.7')
