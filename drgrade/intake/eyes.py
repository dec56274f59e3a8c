"""Folders, files and lists become eyes. Each file ends in one eye, or among what was passed over."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath

from ..core.eyes import Eye, Side, View, in_field_order, patient_key
from ..core.reasons import Reason
from ..errors import InputError
from ..imaging.formats import format_of, image_stem
from .files import PassedOver, Sources, Why, as_paths, walk
from .lists import read_list
from .names import Named, NamePattern, parse_path
from .photographs import Basis, Photograph, tags_in, with_tags
from .tables import LIST_SUFFIXES

MOST_VIEWS = 24  # More files than this under one name are a camera's or a site's, not one eye's.


@dataclass(frozen=True)
class Intake:
    eyes: list[Eye] = field(default_factory=list)
    passed_over: list[PassedOver] = field(default_factory=list)
    understood: Counter[Basis] = field(default_factory=Counter)  # files whose patient and side are known

    @property
    def failed(self) -> bool:
        return any(it.why is Why.UNLISTABLE for it in self.passed_over)


def open_intake(sources: Sources | None, pattern: str | None = None) -> Intake:
    """Empty with no `sources`, since MONAI's `check_properties` builds a bundle's parts before any are named."""
    return find_eyes(sources, pattern) if sources else Intake()


def find_eyes(sources: Sources, pattern: str | None = None) -> Intake:
    paths, rule = as_paths(sources), NamePattern(pattern) if pattern else None
    listed: list[Photograph] = []
    passed_over: list[PassedOver] = []
    files: dict[Path, bool] = {}  # and whether it was asked for by name
    lists = set()
    for path in paths:
        if path.is_dir() or path.name.upper() == "DICOMDIR":
            for found in walk(path if path.is_dir() else path.parent):
                if isinstance(found, PassedOver):
                    passed_over.append(found)
                else:
                    files.setdefault(found, False)
        elif path.suffix.lower() in LIST_SUFFIXES and not _is_picture(path):
            lists.add(path)
            listed += read_list(path, rule, passed_over)
        else:
            files[path] = True
    listed = _once_each(listed)
    taken = lists | {photograph.view.path for photograph in listed}
    roots = _roots(paths)
    loose = []
    for path, asked in files.items():
        if path in taken:
            continue
        found_here = describe(path, roots[path.anchor], rule) if asked or _is_picture(path) else None
        if found_here:
            loose.append(found_here)
            taken.add(path)
        else:
            passed_over.append(PassedOver(path, Why.NO_PICTURE))
    if not listed and not loose:
        raise InputError(f"No photographs found in {', '.join(map(str, paths))}.")
    photographs = listed + _with_strays(_without_crowds(loose))
    understood = Counter(it.basis for it in photographs if it.named.patient and it.named.side is not Side.UNKNOWN)
    passed_over = list({(it.path, it.detail): it for it in passed_over if it.path not in taken - lists}.values())
    return Intake(group(photographs), passed_over, understood)


def _is_picture(path: Path) -> bool:
    try:
        return format_of(path) is not None if path.is_file() or not path.exists() else False
    except OSError:
        return True  # It will be reported as unreadable rather than passed over.


def _roots(paths: list[Path]) -> dict[str, Path]:
    """For each drive, the folder that names are relative to."""
    folders = defaultdict(list)
    for path in paths:
        folders[path.anchor].append(path if path.is_dir() else path.parent)
    return {anchor: Path(os.path.commonpath(within)) for anchor, within in folders.items()}


def describe(path: Path, root: Path, rule: NamePattern | None = None) -> Photograph | None:
    """By its tags, else by its name. None for a DICOM report or the like."""
    relative = PurePath(*path.parts[len(root.parts) :])
    label = relative.as_posix()
    if tags := tags_in(path):
        view, named = with_tags(View(path), Named(), tags)
        return Photograph(view, label, named, Basis.TAGS, tags.name) if tags.is_photograph else None
    ruled = rule.parse(relative) if rule else None
    named = ruled or parse_path(relative, root.name)
    named = replace(named, place=f"{root.drive}{named.place}")
    view = View(path, named.field, tags_read=True)
    if os.path.islink(path) and not os.path.exists(path):  # noqa: PTH110, PTH114 (these never raise)
        view = replace(view, problem=Reason.MISSING, detail="it is a link that leads nowhere")
    return Photograph(view, label, named, Basis.PATTERN if ruled else Basis.NAME)


def _once_each(listed: Iterable[Photograph]) -> list[Photograph]:
    """A file that is listed twice counts once. If it is listed as two different eyes, it is graded as neither."""
    claims: dict[Path, dict[tuple[str, Side], Photograph]] = defaultdict(dict)
    for photograph in listed:
        claims[photograph.view.path].setdefault(
            (patient_key(photograph.named.patient), photograph.named.side), photograph
        )
    photographs = []
    for of_file in claims.values():
        for photograph in of_file.values():
            if len(of_file) > 1 and not photograph.view.problem:
                detail = "the file is listed for more than one eye"
                photograph = replace(photograph, view=replace(photograph.view, problem=Reason.CONFLICT, detail=detail))
            photographs.append(photograph)
    return photographs


def _without_crowds(photographs: list[Photograph]) -> list[Photograph]:
    counts = Counter(replace(it.named, field=None) for it in photographs if it.basis is Basis.NAME)
    return [
        replace(it, named=replace(it.named, patient="")) if counts[replace(it.named, field=None)] > MOST_VIEWS else it
        for it in photographs
    ]


def _with_strays(photographs: list[Photograph]) -> list[Photograph]:
    """A file of no known side, in a patient's folder or named after them, is theirs: it may show what the rest miss."""
    owners: dict[tuple[Path, str], set[str]] = defaultdict(set)
    for it in photographs:
        if it.basis is Basis.NAME and (patient := it.named.patient):
            owners[it.view.path.parent, patient.casefold()].add(patient)
            if folder := next((folder for folder in it.view.path.parents[:4] if folder.name == patient), None):
                owners[folder, ""].add(patient)

    def adopted(it: Photograph) -> Photograph:
        path, stem = it.view.path, image_stem(it.view.path.name).casefold()
        starts = [stem, *(stem[: found.start()] for found in re.finditer(r"[\W_]", stem))]
        keys = [*((path.parent, start) for start in starts if start), *((folder, "") for folder in path.parents[:4])]
        patients = {patient for key in keys for patient in owners.get(key, ())}
        return replace(it, named=replace(it.named, patient=patients.pop())) if len(patients) == 1 else it

    return [adopted(it) if owners and it.basis is Basis.NAME and not it.named.patient else it for it in photographs]


def group(photographs: Sequence[Photograph]) -> list[Eye]:
    """Views are one eye's if they share a patient, a visit and a side, or a list's row or case and a side."""
    eyes: dict[object, tuple[Photograph, str, str, list[View]]] = {}
    for number, (it, (patient, visit)) in enumerate(zip(photographs, _visits(photographs), strict=True)):
        side = it.named.side
        together = it.group_name or (patient and side is not Side.UNKNOWN) or it.group or number + 2
        eyes.setdefault((patient, visit, side, together), (it, patient, visit, []))[3].append(it.view)
    seen: Counter[str] = Counter()
    grouped = []
    for first, patient, visit, views in eyes.values():
        name = _name(first, patient, len(views))
        seen[name] += 1
        name = name if seen[name] == 1 else f"{name} ({seen[name]})"
        grouped.append(Eye(name, in_field_order(views), first.named.side, patient, visit=visit))
    return grouped


def _visits(photographs: Sequence[Photograph]) -> list[tuple[str, str]]:
    """For each, a patient and a visit as they are shown. Those that must stay apart get labels that differ."""
    spellings: dict[str, str] = {}
    people: dict[str, dict[str, int]] = defaultdict(dict)
    for it in photographs:
        spellings.setdefault(key := patient_key(it.named.patient), it.named.patient)
        if it.person:
            people[key].setdefault(it.person, len(people[key]) + 1)
    patients = []
    places: dict[tuple[str, str], set[str]] = defaultdict(set)
    for it in photographs:
        key = patient_key(it.named.patient)
        shared = key and len(people[key]) > 1
        patients.append(f"{spellings[key]} (person {people[key].get(it.person, '?')})" if shared else spellings[key])
        places[patients[-1], it.named.visit].add(it.named.place)
    return [
        (patient, f"{it.named.visit} [{it.named.place or '.'}]".strip())
        if patient and len(places[patient, it.named.visit]) > 1
        else (patient, it.named.visit)
        for patient, it in zip(patients, photographs, strict=True)
    ]


def _name(first: Photograph, patient: str, views: int) -> str:
    side = first.named.side
    if first.group_name or not patient or side is Side.UNKNOWN:
        return first.group_name or first.label
    if first.basis is Basis.TAGS:
        return f"{patient.removeprefix('study ')} {side}"
    if first.view.origin or first.basis is Basis.LIST:
        alone = views == 1 or first.group
        return first.label if alone else " ".join(filter(None, [patient, first.named.visit, side]))
    return "/".join(filter(None, [first.named.place, "_".join(filter(None, [patient, first.named.visit, side]))]))
