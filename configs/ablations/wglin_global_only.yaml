# WGLIN, table III: the global branch alone.
network_def#branches: global
