"""The networks. They know nothing of files, configs or DICOM."""

from .baseline import Baseline
from .lesion_net import LesionNet
from .mscas_net import MSCASNet
from .wglin import WGLIN

__all__ = ["WGLIN", "Baseline", "LesionNet", "MSCASNet"]
