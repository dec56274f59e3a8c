# MSCAS-Net: with the channel attention that the paper names but does not define.
network_def#channel_attention: true
