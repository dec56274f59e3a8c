"""timm models, with weights from the Hugging Face hub, from a local folder, or none."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

import timm
from timm.models import load_state_dict
from timm.utils import freeze
from torch import Tensor, nn

WEIGHT_FILES = ("model.safetensors", "pytorch_model.bin")
TRAINING_PARTS = ("decoder_", "dino_head.", "ibot_head.")  # what self-supervised training keeps beside the backbone
ADAPTED = re.compile(r"pos_embed|position|patch_embed|token")  # what timm fits to the input's size as it loads


class ArgumentError(ValueError):
    """A network cannot be built as asked. The message says what to change."""


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    if value not in choices:
        raise ArgumentError(f"{name} is {value!r}; choose one of {', '.join(map(repr, choices))}")


def create_backbone(name: str, pretrained: bool | str, image_size: int | None = None, **options: Any) -> Any:
    """Build the timm model `name`. `pretrained` is False, True (the hub) or a local folder or file."""
    if not str(name).startswith(("hf-hub:", "hf_hub:", "local-dir:")) and not timm.is_model(str(name)):
        raise ArgumentError(f"backbone is {name!r}, which timm does not know; timm.list_models() names them all")
    if name.startswith("swin_"):
        options["strict_img_size"] = False
    if image_size and timm.is_model(name) and timm.get_pretrained_cfg_value(name.split(".")[0], "fixed_input_size"):
        options["img_size"] = image_size
    if not isinstance(pretrained, str):
        return _created(name, bool(pretrained), options)
    path = Path(pretrained).expanduser()
    found = [file for file in (path, *(path / file for file in WEIGHT_FILES)) if file.is_file()]
    if not found:
        raise ArgumentError(f"pretrained is {path}, which holds neither {' nor '.join(WEIGHT_FILES)}")
    misfit = ArgumentError(
        f"{found[0]} does not hold timm's weights for {name}; another library's or model's do not fit"
    )
    try:
        weights = _backbone_weights(found[0])
        offered = set(map(_mark, weights.values()))
        model = _created(name, True, options | {"pretrained_cfg_overlay": {"state_dict": weights}})
    except Exception:  # Each format and each family of models raises its own kind.
        raise misfit from None
    # timm leaves random whatever it finds no name for. The first matrix may have been fitted to a fourth channel.
    matrices = [(key, it) for key, it in model.named_parameters() if it.dim() > 1][1:]
    if any(_mark(it) not in offered for key, it in matrices if not ADAPTED.search(key)):
        raise misfit
    return model


def _mark(tensor: Tensor) -> tuple[float, ...]:
    """Tells a tensor by its values, since timm renames some."""
    return tensor.numel(), *tensor.flatten()[:4].float().tolist()


def _backbone_weights(file: Path) -> dict[str, Tensor]:
    """RETFound's checkpoints hold more than the backbone: a masked autoencoder's decoder, or DINOv2's teacher."""
    weights = load_state_dict(str(file))
    if isinstance(weights.get("teacher"), dict):
        weights = {key.removeprefix("backbone."): value for key, value in weights["teacher"].items()}
    return {key: value for key, value in weights.items() if not key.startswith(TRAINING_PARTS)}


def _created(name: str, pretrained: bool, options: dict[str, Any]) -> Any:
    try:
        return timm.create_model(name, pretrained=pretrained, **options)
    except TypeError as error:
        if "drop_path_rate" not in str(error) or "drop_path_rate" not in options:
            raise
        return _created(name, pretrained, {key: value for key, value in options.items() if key != "drop_path_rate"})
    except (RuntimeError, AssertionError, IndexError, AttributeError) as error:
        if pretrained or not options.get("features_only"):
            raise
        raise ArgumentError(f"{name} does not give features at the scales needed: {error}") from None


def freeze_stages(backbone: nn.Module, stages: int) -> None:
    """Stop training the stem and the first `stages` stages of a timm feature extractor."""
    if stages < 1:
        return
    ends = [entry["module"] for entry in backbone.feature_info.info]  # type: ignore[union-attr]
    check_choice("frozen_stages", stages, range(len(ends)))
    # Feature extractors flatten `layers.0` to `layers_0`; modules come in the order of use.
    names = [name for name, _ in backbone.named_modules()][1:]
    end = ends[stages - 1].replace(".", "_")
    last = next(at for at, name in enumerate(names) if name.removeprefix("model.").replace(".", "_") == end)
    earlier = [name for name in names[: last + 1] if not names[last].startswith(f"{name}.")]
    freeze(backbone, earlier, include_bn_running_stats=False)
