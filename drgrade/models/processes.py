"""This process among those that `torchrun` started. Without `torchrun` it is the only one."""

import atexit
import logging
import os
import sys
from datetime import timedelta
from functools import cache

import torch
import torch.distributed as dist

from ..errors import InputError
from ..parallel import ProcessGroup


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
            atexit.register(_leave)

    def gather[Item](self, mine: Item) -> list[Item]:
        everyone = [mine] * self.size
        if self.size > 1:
            dist.all_gather_object(everyone, mine)
        return everyone


def _leave() -> None:
    """After an error, NCCL's farewell would wait for processes that are waiting for this one."""
    if hasattr(sys, "last_value"):
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(1)
    dist.destroy_process_group()


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0][:200] or type(error).__name__


def _run_one_kernel(device: torch.device) -> None:
    torch.ones(1, device=device).add_(1).item()


@cache
def choose_device(name: str) -> torch.device:
    """`auto` is a GPU if this PyTorch can run a kernel on it."""
    if name == "cpu" or (name == "auto" and not torch.cuda.is_available()):
        return torch.device("cpu")
    if not (name == "auto" or str(name).startswith("cuda")) or not torch.cuda.is_available():
        raise InputError(f"The device '{name}' is not available; choose auto or cpu.")
    try:
        device = torch.device(f"cuda:{os.environ.get('LOCAL_RANK', 0)}" if name in ("auto", "cuda") else name)
        _run_one_kernel(device)
    except RuntimeError as error:
        # Processes that chose differently could not talk to each other.
        if name != "auto" or int(os.environ.get("WORLD_SIZE", 1)) > 1:
            raise InputError(f"PyTorch cannot use the device '{name}': {first_line(error)}") from None
        logging.getLogger(__name__).warning("Using the CPU, as PyTorch cannot use the GPU: %s", first_line(error))
        return torch.device("cpu")
    # What is called float32 must be float32. The switches are the process's, so they are set once and never restored.
    torch.backends.cudnn.allow_tf32 = torch.backends.cuda.matmul.allow_tf32 = False
    return device
