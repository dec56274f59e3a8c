# WGLIN, figure 5a: the HL band in place of HH.
network_def#band: hl
