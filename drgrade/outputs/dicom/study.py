"""A study's result, and the DICOM images that it was made from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from pydicom.uid import UID

from ...core.results import ViewResult
from ..summary import Summary
from .identity import Reference


@dataclass(frozen=True, kw_only=True)
class Study(Summary):
    sources: Mapping[Path, Reference]  # in order of arrival
    others: tuple[Path, ...] = ()  # more files of the study, for its identity when the photographs are gone
    number: int = 1  # counts the study's results
    replaces: tuple[Reference, ...] = ()

    @property
    def identity(self) -> Path:
        """The image whose patient and study the result takes: the latest, which has any correction."""
        aside = {view.path for eye in (*self.eyes, *self.patient.aside) for view in eye.views if view.set_aside}
        return max(
            [*reversed(list(self.sources)), *self.others],
            key=lambda path: (path.exists(), path in self.sources, path not in aside),
        )

    @property
    def notes(self) -> list[str]:
        return super().notes + [f"Replaces {earlier.instance}." for earlier in self.replaced("SR")]

    def replaced(self, kind: str) -> list[Reference]:
        """The replaced objects whose SOP class has the word `kind` in its name."""
        return [earlier for earlier in self.replaces if kind in UID(earlier.sop_class).name.split()]

    def references(self, views: Iterable[ViewResult]) -> list[Reference]:
        return list(dict.fromkeys(self.sources[view.path] for view in views if view.path in self.sources))
