# WGLIN, figure 5a: the LH band in place of HH.
network_def#band: lh
