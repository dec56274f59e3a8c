# MSCAS-Net: the backbone alone.
network_def#self_attention: false
network_def#cross_attention: false
