"""What a grading network can be taught. Its logits are those of its heads, side by side."""

from collections.abc import Sequence
from enum import StrEnum

from ..errors import InputError, require_choice

GRADE_NAMES = ("No DR", "Mild", "Moderate", "Severe", "Proliferative")
GRADES = len(GRADE_NAMES)
REFERABLE = 2
SIGHT_THREATENING = 3
LESION_KINDS = ("microaneurysm", "haemorrhage", "hard_exudate", "soft_exudate")
DEFECTS = ("blurred", "hazy", "dark", "hidden", "low_detail", "not_retina")


class Head(StrEnum):
    GRADE = "grade"
    OEDEMA = "oedema"  # hard exudates within a disc's width of the fovea
    OTHER = "other"  # an abnormality other than diabetic retinopathy
    UNGRADABLE = "ungradable"
    NO_MACULA = "no_macula"
    DEFECT = "defect"  # which of DEFECTS makes a photograph ungradable
    LESIONS = "lesions"  # which of LESION_KINDS lie in each cell; it teaches the features, and is not reported

    @property
    def outputs(self) -> int:
        return {"grade": GRADES, "defect": len(DEFECTS), "lesions": len(LESION_KINDS)}.get(self, 1)


def columns(heads: Sequence[str]) -> dict[Head, slice]:
    """Where each head's logits lie."""
    found, start = {}, 0
    for head in map(Head, heads):
        found[head] = slice(start, start + head.outputs)
        start += head.outputs
    return found


def output_names(heads: Sequence[str]) -> list[str]:
    names = {Head.GRADE: GRADE_NAMES, Head.DEFECT: DEFECTS, Head.LESIONS: LESION_KINDS}
    return [str(name) for head in parse_heads(heads) for name in names.get(head, [head])]


def parse_heads(heads: Sequence[str]) -> tuple[Head, ...]:
    if isinstance(heads, str) or list(heads[:1]) != [Head.GRADE] or len(set(heads)) < len(heads):
        raise InputError(f"heads is {heads!r}; it must be a list that starts with grade, as [grade, oedema].")
    for head in heads:
        require_choice("A head", head, list(Head))
    return tuple(map(Head, heads))


ABSENT = -1  # in an array of labels, stands for one that a row lacks
BINARY_HEADS = (Head.OEDEMA, Head.OTHER, Head.UNGRADABLE, Head.NO_MACULA)  # each has a column of 0 and 1 in a list
SPOILT = 0.15  # the share of photographs to spoil while fine-tuning, so that a quality head does not forget
