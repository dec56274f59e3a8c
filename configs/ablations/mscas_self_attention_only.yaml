# MSCAS-Net: self-attention with no cross-attention.
network_def#cross_attention: false
