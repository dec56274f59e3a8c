"""timm models, with weights from the Hugging Face hub, from a local folder, or none."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

import timm
from timm.utils import freeze
from torch import nn

WEIGHT_FILES = ("model.safetensors", "pytorch_model.bin")


class ArgumentError(ValueError):
    """A network cannot be built as asked. The message says what to change."""


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    if value not in choices:
        raise ArgumentError(f"{name} is {value!r}; choose one of {', '.join(map(repr, choices))}")


def create_backbone(name: str, pretrained: bool | str, image_size: int | None = None, **options: Any) -> Any:
    """Build the timm model `name`. `pretrained` is False, True (the hub) or a local folder or file."""
    if isinstance(pretrained, str):
        path = Path(pretrained).expanduser()
        found = [file for file in (path, *(path / file for file in WEIGHT_FILES)) if file.is_file()]
        if not found:
            raise ArgumentError(f"pretrained is {path}, which holds neither {' nor '.join(WEIGHT_FILES)}")
        options["pretrained_cfg_overlay"] = {"file": str(found[0])}
    if name.startswith("swin_"):
        options["strict_img_size"] = False
    if image_size and timm.is_model(name) and timm.get_pretrained_cfg_value(name.split(".")[0], "fixed_input_size"):
        options["img_size"] = image_size
    return timm.create_model(name, pretrained=bool(pretrained), **options)


def freeze_stages(backbone: nn.Module, stages: int) -> None:
    """Stop training the stem and the first `stages` stages of a timm feature extractor."""
    if stages < 1:
        return
    ends = [entry["module"] for entry in backbone.feature_info.info]  # type: ignore[union-attr]
    check_choice("frozen_stages", stages, range(len(ends)))
    # Feature extractors flatten `layers.0` to `layers_0`; modules come in the order of use.
    names = [name for name, _ in backbone.named_modules()][1:]
    last = names.index(next(name for name in names if name.replace(".", "_") == ends[stages - 1].replace(".", "_")))
    earlier = [name for name in names[: last + 1] if not names[last].startswith(f"{name}.")]
    freeze(backbone, earlier, include_bn_running_stats=False)
