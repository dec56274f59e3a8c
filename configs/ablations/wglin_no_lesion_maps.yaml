# WGLIN on the photographs alone.
lesion_maps: null
