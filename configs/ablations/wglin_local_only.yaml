# WGLIN, table III: the local branch alone.
network_def#branches: local
