# WGLIN, table III: no interaction between the branches.
network_def#interaction: null
