# WGLIN, figure 5b: the class token is added to the band.
network_def#interaction: add
