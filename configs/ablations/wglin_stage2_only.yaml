# WGLIN, table IV: the second fusion stage alone.
network_def#fusion: stage2
