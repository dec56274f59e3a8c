"""What people and publishers call grades and splits, in cells and in folders' names."""

import re
from functools import lru_cache

from ..core.eyes import OUT_OF_FOLD
from ..core.heads import GRADES
from ..intake.words import lookup

UNGRADABLE = -1
YES_OR_NO = lookup({1: "1 1.0 1,0 yes y true present", 0: "0 0.0 0,0 no n false absent"})
GRADE_WORDS: dict[str, int] = lookup({
    0: "no none normal healthy noapparent nosignsof",
    1: "mild",
    2: "moderate",
    3: "severe",
    4: "proliferative proliferate pdr",
    UNGRADABLE: "ungradable ungradeable unreadable notgradable",
})  # fmt: skip
SPLIT_WORDS: dict[str, str] = lookup({
    "train": "train training",
    "validation": "val valid validation validate dev",
    "test": "test testing evaluation solution holdout",
    "excluded": "excluded",
    OUT_OF_FOLD: "outoffold",
})  # fmt: skip


@lru_cache(maxsize=1024)
def parse_grade(text: str) -> int | None:
    """0-4 or UNGRADABLE from `2`, `2.0`, `Moderate NPDR`, `2 - moderate` or `grade_2`; None if it is no grade."""
    found = re.fullmatch(
        r"(?:(?:grade|level|class|stage|dr)[ _]?)?(?:(\d+)(?:[.,]0+)?(?:e\+?0+)?)?(\D*)", text.strip().casefold()
    )
    if not found or re.search(r"[?+/<>]", found[2]):
        return None
    number = int(found[1]) if found[1] else None
    word = re.sub(r"nonproliferative|diabetic|retinopathy|npdr|(?<!^p)dr$", "", re.sub(r"[\W_]+", "", found[2]))
    if not word:
        return number if number in range(GRADES) else None
    named = GRADE_WORDS.get(word)
    return named if number in (None, named) or named == UNGRADABLE else None


def parse_yes_or_no(text: str) -> int | None:
    return YES_OR_NO.get(text.casefold())


@lru_cache(maxsize=4096)
def split_named(text: str) -> str:
    """The split that a file or folder is named after, as in `trainLabels` or `b. Testing Set`; else empty."""
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", text)
    named = {SPLIT_WORDS.get(word.lower()) for word in words} - {None, "excluded", OUT_OF_FOLD}
    return str(named.pop()) if len(named) == 1 else ""
