# WGLIN, table IV: the first fusion stage alone.
network_def#fusion: stage1
