# MSCAS-Net: cross-attention with no self-attention.
network_def#self_attention: false
