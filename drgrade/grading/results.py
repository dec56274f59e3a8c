"""What grading says of an eye."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from drgrade.datasets.cases import REFERABLE
from drgrade.imaging.field import Box
from drgrade.storage import frozen

Status = Literal["graded", "partial", "ungradable", "error"]
Heat = tuple[tuple[float, ...], ...]


@dataclass(frozen=True)
class ViewResult:
    path: Path
    status: Status  # never partial
    reason: str = ""  # why it was not used; names no file
    box: Box | None = None  # the retinal field, as shares of the upright photograph
    ellipse: Box | None = None  # its centre and radii, likewise, if it has a round edge
    heat: Heat | None = None  # evidence of retinopathy from 0 to 1, in rows of cells over the box
    decisive: bool = False  # whether the eye's grade came from this view


@dataclass(frozen=True)
class Result:
    """`partial` means that a view was unusable. `ungradable` and `error` have no grade, and are referred."""

    case: str
    eye: str  # left, right or unknown
    status: Status
    views: tuple[ViewResult, ...]
    grade: int | None = None
    probabilities: tuple[float, ...] | None = None
    reason: str = ""
    engine: str = ""  # as openvino-int8

    @property
    def p_referable(self) -> float | None:
        return None if self.probabilities is None else sum(self.probabilities[REFERABLE:])

    @property
    def refer(self) -> bool:
        return self.grade is None or self.grade >= REFERABLE

    @property
    def failed(self) -> bool:
        """Whether any of its files could not be read."""
        return any(view.status == "error" for view in self.views)

    def to_json(self) -> dict[str, Any]:
        views = [vars(view) | {"path": str(view.path)} for view in self.views]
        return vars(self) | {"p_referable": self.p_referable, "refer": self.refer, "views": views}

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Result":
        own = frozen({key: fields[key] for key in cls.__dataclass_fields__})
        own["views"] = tuple(ViewResult(**view | {"path": Path(view["path"])}) for view in own["views"])
        return cls(**own)
