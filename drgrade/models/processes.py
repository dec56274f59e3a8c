"""This process among those that `torchrun` started. Without `torchrun` it is the only one."""

import atexit
import os
from datetime import timedelta
from typing import TypeVar

import torch
import torch.distributed as dist

from ..errors import InputError
from ..parallel import ProcessGroup

Item = TypeVar("Item")


class TorchProcessGroup(ProcessGroup):
    """`distributed` insists on `torchrun`. `timeout` is how many minutes a process waits for the others."""

    def __init__(self, device: str = "auto", distributed: bool = False, timeout: float = 120) -> None:
        if distributed and "RANK" not in os.environ:
            raise InputError("distributed.yaml needs torchrun: torchrun --nproc-per-node N -m -- monai.bundle run ...")
        self.rank, self.size = int(os.environ.get("RANK", 0)), int(os.environ.get("WORLD_SIZE", 1))
        self.device = choose_device(device)
        if self.device.type == "cuda":
            torch.cuda.set_device(self.device)
        if self.size > 1 and not dist.is_initialized():
            dist.init_process_group(
                "nccl" if self.device.type == "cuda" else "gloo", timeout=timedelta(minutes=timeout)
            )
            atexit.register(dist.destroy_process_group)

    def gather(self, mine: Item) -> list[Item]:
        everyone = [mine] * self.size
        if self.size > 1:
            dist.all_gather_object(everyone, mine)
        return everyone


def choose_device(name: str) -> torch.device:
    if name in ("auto", "cuda") and torch.cuda.is_available():
        return torch.device("cuda", int(os.environ.get("LOCAL_RANK", 0)))
    if name in ("auto", "cpu"):
        return torch.device("cpu")
    if str(name).startswith("cuda") and torch.cuda.is_available():
        return torch.device(name)
    raise InputError(f"The device '{name}' is not available; choose auto or cpu.")
