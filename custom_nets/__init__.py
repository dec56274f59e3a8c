from custom_nets.mscas_net import MSCASNet
