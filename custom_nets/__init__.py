"""The networks. They know nothing of files, configs or DICOM."""

from custom_nets.baseline import Baseline
from custom_nets.lesion_net import LesionNet
from custom_nets.mscas_net import MSCASNet
from custom_nets.wglin import WGLIN

__all__ = ["WGLIN", "Baseline", "LesionNet", "MSCASNet"]
