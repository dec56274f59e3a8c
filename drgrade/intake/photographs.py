"""One file, and what its list, its tags and its name say of whose eye it shows."""

import os
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.eyes import Eye, Side, View, patient_key
from ..core.reasons import Reason
from ..imaging.formats import Format, format_of
from .names import Named, clean_patient

if TYPE_CHECKING:
    from .tags import Tags


class Basis(StrEnum):
    """What told the patient and the side."""

    TAGS = "DICOM tags"
    LIST = "a list"
    PATTERN = "your pattern"
    NAME = "file and folder names"


@dataclass(frozen=True, slots=True)
class Photograph:
    view: View
    label: str  # names its eye if nothing better does
    named: Named = Named()  # noqa: RUF009 (frozen)
    basis: Basis = Basis.NAME
    person: str = ""  # the name in its tags, which tells apart people who were given one id
    group: str = ""  # equal for files that a list gives as one eye
    group_name: str = ""


def tags_in(path: Path) -> Tags | None:
    """None if it is not DICOM, or cannot be read: decoding will meet the same fault, and report it."""
    try:
        if os.path.isfile(path) and format_of(path) is Format.DICOM:  # noqa: PTH113 (never raises)
            from .tags import read_tags

            return read_tags(path)
    except Exception:  # pydicom raises many kinds of error on damaged files.
        pass
    return None


def in_conflict(view: View, detail: str) -> View:
    return replace(view, problem=Reason.CONFLICT, detail=detail, tags_read=True)


def with_tags(view: View, stated: Named, tags: Tags) -> tuple[View, Named]:
    """What was stated of a view, completed from its tags. Where the two disagree, the view is an error."""
    if len({stated.side, tags.side} - {Side.UNKNOWN}) > 1:
        return in_conflict(view, f"it is given as a {stated.side} eye and tagged as a {tags.side} one"), stated
    ids = {patient_key(it) for it in (tags.patient, tags.patient.partition("/")[2])}
    if stated.patient and tags.patient and patient_key(stated.patient) not in ids:
        return in_conflict(view, "its tags name another patient"), stated
    problem, detail = tags.problem, tags.detail
    if not tags.is_photograph and not problem:
        problem, detail = Reason.OTHER_MODALITY, "a document"
    field = tags.field if view.field is None else view.field
    view = replace(view, field=field, problem=problem, detail=detail, tags_read=True)
    # A study is one person's, even where it does not say who that is.
    patient = stated.patient or tags.patient or (tags.study and f"study {tags.study}")
    side = tags.side if stated.side is Side.UNKNOWN else stated.side
    place = stated.place if stated.patient else tags.study or str(view.path)
    return view, Named(patient, side, field, stated.visit or tags.date, place)


def checked(eye: Eye) -> Eye:
    """An eye that a caller put together, with each view's tags held against it and against the other views'."""
    stated = Named(clean_patient(eye.patient), Side(eye.side), visit=eye.visit)
    views: list[View] = []
    told = []
    for view in eye.views:
        if not view.tags_read and not view.problem and (tags := tags_in(Path(view.path))):
            view, named = with_tags(view, stated, tags)
            told.append((len(views), named, tags.name))
        views.append(replace(view, path=Path(view.path)))
    sides = {named.side for _, named, _ in told} - {Side.UNKNOWN}
    patients = {patient_key(named.patient) for _, named, _ in told}
    if len(sides) > 1 or len(patients) > 1 or len({name for *_, name in told} - {""}) > 1:
        for at, *_ in told:
            views[at] = in_conflict(views[at], "its views are tagged as different eyes or patients")
    elif told:
        stated = replace(told[0][1], side=next(iter(sides), stated.side))
    return replace(eye, views=tuple(views), side=stated.side, patient=stated.patient, visit=stated.visit)
