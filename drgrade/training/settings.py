"""Check a bundle's settings before anything runs.

MONAI alone ignores a mistyped one, drops one given as `None`, and reads `false` as true.
"""

import argparse
import copy
import inspect
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from pydoc import ErrorDuringImport, locate
from types import TracebackType
from typing import Any

from monai.bundle import ConfigWorkflow, run

from ..errors import InputError, require_choice, suggestion
from ..export.upgrade import OLD_TARGET
from ..models.network import networks_module
from .inheritance import inherit

# Ids that MONAI or its tools call by name. Any other is a setting only if something refers to it.
ENTRY_POINTS = {"_meta_", "imports", "initialize", "finalize", "run", "training", "evaluation", "inference",
                "bundle_root", "device", "network_def", "inferer"}  # fmt: skip
TRAINING_ONLY = {"pretrained", "frozen_stages", "checkpointing"}  # settings of a network that matter only as it learns
FILES = {"evaluation": "evaluate", "inference": "inference", "training": "train"}
WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False, "null": None, "none": None}
NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.IGNORECASE)
FREE_TEXT = ("_dir", "_root", "_uri", "_name", "experiment", "pattern")


class Config:
    """The config that `python -m monai.bundle` is running, with its overlays and overrides."""

    def __init__(self) -> None:
        # MONAI hands expressions their references only; the workflow that evaluates them is up the stack.
        frames = [frame for frame, _ in traceback.walk_stack(inspect.currentframe())]
        owners = (frame.f_locals.get("self") for frame in frames)
        self.workflow: Any = next((owner for owner in owners if isinstance(owner, ConfigWorkflow)), None)
        if self.workflow is None:
            raise InputError("Run this config with `python -m monai.bundle run`.")
        self.parser = self.workflow.parser
        given = (frame.f_locals["override"] for frame in frames if frame.f_code is run.__code__)
        self.overrides: dict[str, Any] = next(given, {})

    def written(self) -> dict[str, Any]:
        return {key: copy.deepcopy(value) for key, value in self.parser.get().items() if key != "_meta_"}

    def metadata(self) -> dict[str, Any]:
        return copy.deepcopy(self.parser.get("_meta_", {}))

    def settings(self) -> dict[str, Any]:
        """The plain values: what a user chose, as opposed to how the parts are wired."""
        return {key: value for key, value in self.written().items() if key not in ENTRY_POINTS and _is_plain(value)}

    def network(self) -> dict[str, Any]:
        """`network_def` with its references filled in."""
        return {
            key: self.parser.get_parsed_content(f"network_def::{key}")
            for key in self.parser["network_def"]
            if key != "_requires_"
        }


def check() -> None:
    """The first entry of each config's `initialize`."""
    _show_input_errors_plainly()
    running = Config()
    running.parser.update({key: None for key, value in running.overrides.items() if value is None})
    config = running.parser.get()
    if (
        "training" not in config
        and running.overrides.keys() & {"bundle", "bundle_root"}
        and (roots := _bundles_given())
    ):
        config.pop("bundle", None)
        config["bundle_root"] = roots
    if OLD_TARGET in _strings(config):
        folder = Path(running.workflow.config_root_path).resolve().parent
        raise InputError(f"These configs are of drgrade 0.1.0. Rewrite them once with: drgrade upgrade {folder}")
    for key in config.keys() - {"_meta_"}:
        config[key] = _typed(key, config[key])
    referred = {name for text in _strings(config) for name in re.findall(r"[@%](\w+)", text)}
    defaults = _defaults(running)
    for key in config.keys() - referred - ENTRY_POINTS - defaults.keys():
        raise InputError(f"There is no setting '{key}' in this config.{suggestion(key, referred & config.keys())}")
    for key, default in defaults.items():
        value = config.get(key, default)
        if isinstance(default, bool) and key != "pretrained" and _is_plain(value) and value not in (True, False):
            raise InputError(f"{key} is {value!r}; it must be true or false.")
        if (
            isinstance(default, int | float)
            and not isinstance(default, bool)
            and isinstance(value, str)
            and _is_plain(value)
        ):
            raise InputError(f"{key} is {value!r}; it must be a number.")
    if (
        config.get("pretrained")
        and "pretrained" not in referred | config["network_def"].keys()
        and not config["fine_tune_from"]
    ):
        raise InputError("This network has no pretrained part; leave `pretrained` false, or use fine_tune_from.")
    if "variants" in config:
        require_choice("variant", config["variant"], config["variants"])
    _check_arguments(config, "")
    if config.get("bundle_root") is None:
        config["bundle_root"] = str(Path(running.workflow.config_root_path).resolve().parent)
    if "training" in config:
        inherit(config, _typed("", defaults))
    elif config.get("network_def") != _typed("", defaults.get("network_def")):
        raise InputError("network_def is for MONAI's export tools. The network that runs is that of bundle_root.")
    running.parser.parse(reset=True)


def _bundles_given() -> list[str]:
    """Those that `--bundle` names, or a repeated `--bundle_root`, of which MONAI would keep only the last."""
    parser = argparse.ArgumentParser(allow_abbrev=False, add_help=False)
    parser.add_argument("--bundle", action="append", default=[])
    parser.add_argument("--bundle_root", "--bundle-root", action="append", default=[])
    given = parser.parse_known_args()[0]
    return given.bundle + given.bundle_root if given.bundle or len(given.bundle_root) > 1 else []


def _defaults(running: Config) -> dict[str, Any]:
    """What the bundle's own file defines. An overlay that replaces a section may leave some of it unused."""
    folder = Path(running.workflow.config_root_path)
    paths = [
        path for entry, name in FILES.items() if entry in running.parser.get() for path in folder.glob(f"{name}.*")
    ]
    return running.parser.load_config_files([str(path) for path in paths if path.suffix in (".yaml", ".json")])


def _is_plain(value: Any) -> bool:
    if isinstance(value, dict | list):
        return all(map(_is_plain, value.values() if isinstance(value, dict) else value)) and "_target_" not in value
    return not (isinstance(value, str) and value.startswith(("$", "@", "%")))


def _typed(key: str, value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _typed(str(name), item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_typed(key, item) for item in value]
    if key.endswith(FREE_TEXT):
        return str(value) if isinstance(value, int | float) else value
    if isinstance(value, str) and NUMBER.fullmatch(value):
        return int(value) if value.lstrip("+-").isdecimal() else float(value)
    return WORDS.get(value.lower(), value) if isinstance(value, str) else value


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


def _check_arguments(value: Any, where: str) -> None:
    """Catch a mistyped nested setting, such as `--network_def#dept`."""
    if not isinstance(value, dict | list):
        return
    target = None
    # `monai.bundle.load` wants the network alone, and the other parts' libraries need not be installed.
    with suppress(ErrorDuringImport):
        target = locate(str(value["_target_"])) if isinstance(value, dict) and "_target_" in value else None
    if callable(target):
        parameters = inspect.signature(target).parameters
        if all(parameter.kind != parameter.VAR_KEYWORD for parameter in parameters.values()):
            for key in value:
                if key not in parameters and not key.startswith("_"):
                    raise InputError(f"There is no setting '{where}{key}'.{suggestion(key, parameters)}")
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        _check_arguments(item, f"{where}{key}#")


def _show_input_errors_plainly() -> None:
    """MONAI wraps each error in several of its own, and the user's message would drown in their tracebacks."""

    def show(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        cause: BaseException | None = error
        while cause is not None and not isinstance(cause, InputError | networks_module("backbones").ArgumentError):
            cause = cause.__cause__
        if cause is None:
            sys.__excepthook__(kind, error, trace)
        else:
            print(f"Error: {cause}", file=sys.stderr)

    if sys.excepthook is sys.__excepthook__:
        sys.excepthook = show
