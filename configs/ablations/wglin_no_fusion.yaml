# WGLIN, table III: no cross-view fusion.
network_def#fusion: null
