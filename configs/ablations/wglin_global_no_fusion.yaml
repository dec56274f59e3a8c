# WGLIN, table III: the global branch with no cross-view fusion.
network_def#branches: global
network_def#fusion: null
