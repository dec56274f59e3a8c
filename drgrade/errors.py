"""The error that users can act on."""

from collections.abc import Collection, Sequence
from difflib import get_close_matches
from typing import Any


class InputError(Exception):
    """A file or setting is wrong. The message names it and the remedy, and is shown without a traceback."""


def suggestion(word: str, choices: Collection[str]) -> str:
    close = get_close_matches(word, list(choices), n=1, cutoff=0.5)
    return f" Did you mean '{close[0]}'?" if close else ""


def require_choice(name: str, value: object, choices: Collection[str]) -> None:
    if value not in choices:
        raise InputError(f"{name} is {value!r}; choose one of {', '.join(choices)}.{suggestion(str(value), choices)}")


def require_number(name: str, value: Any, low: float, high: float = float("inf"), whole: bool = False) -> None:
    if isinstance(value, bool) or not isinstance(value, int if whole else int | float) or not low <= value <= high:
        limits = f"of {low} or more" if high == float("inf") else f"from {low} to {high}"
        raise InputError(f"{name} is {value!r}; it must be a {'whole ' if whole else ''}number {limits}.")


def listing(heading: str, lines: Sequence[str]) -> str:
    return "\n  ".join([heading, *lines])
