"""The error that users can act on."""

from collections.abc import Collection
from difflib import get_close_matches


class InputError(Exception):
    """A file or setting is wrong. The message names it and the remedy, and is shown without a traceback."""


def suggestion(word: str, choices: Collection[str]) -> str:
    close = get_close_matches(word, list(choices), n=1, cutoff=0.5)
    return f" Did you mean '{close[0]}'?" if close else ""


def require_choice(name: str, value: object, choices: Collection[str]) -> None:
    if value not in choices:
        raise InputError(f"{name} is {value!r}; choose one of {', '.join(choices)}.{suggestion(str(value), choices)}")
