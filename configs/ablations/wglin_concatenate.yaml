# WGLIN, figure 5b: the class token is concatenated with the band.
network_def#interaction: concatenate
