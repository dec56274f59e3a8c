# WGLIN, figure 5a: the LL band in place of HH.
network_def#band: ll
