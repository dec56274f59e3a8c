"""A result as JSON, in `grades.json`, a results folder's journal and the PACS spool."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from ..core.eyes import Eye, Side
from ..core.reasons import Reason
from ..core.results import Findings, Result, Thresholds, ViewResult
from ..grading.decide import decide
from ..storage import dumped, parsed

DERIVED = ("status", "grade", "probabilities", "p_referable", "p_oedema", "p_other", "refer", "reason", "engine",
           "lesion_counts")  # fmt: skip
# Format 1 stored a view's problem as a sentence, known here by how it starts.
OLD_SENTENCES = {
    "too dark": Reason.DARK,
    "washed out": Reason.HAZY,
    "not a colour photograph of": Reason.NOT_COLOUR,
    "not a photograph": Reason.NOT_RETINA,
    "most of the retina": Reason.HIDDEN,
    "blurred": Reason.BLURRED,
    "too small": Reason.LOW_DETAIL,
}


def record_of(result: Result) -> dict[str, Any]:
    """With what can be derived spelt out, for other programs."""
    record = dumped(result) | {name: getattr(result, name) for name in DERIVED}
    for fields, view in zip(record["views"], result.views, strict=True):
        fields |= {"path": str(view.path), "status": view.status, "reason": view.reason}
        fields["lesion_counts"] = view.lesion_counts
    return record


def result_of(record: dict[str, Any]) -> Result:
    return parsed(Result, record) if "action" in record else _from_first_format(record)


def _from_first_format(record: dict[str, Any]) -> Result:
    """It kept one grade for the eye, which held the referral, and no action."""
    findings = None
    if record["grade"] is not None:
        findings = Findings(record["grade"], tuple(record["probabilities"]), engine=record["engine"])
    views = []
    for old in record["views"]:
        view = parsed(
            ViewResult, {key: old.get(key) for key in ("box", "ellipse", "heat")} | {"path": Path(old["path"])}
        )
        if old["status"] == "graded":
            view = replace(view, findings=findings if old["decisive"] else None)
        elif known := next((it for start, it in OLD_SENTENCES.items() if old["reason"].startswith(start)), None):
            view = replace(view, problem=known)
        else:
            problem = Reason.UNREADABLE if old["status"] == "error" else Reason.OTHER_MODALITY
            view = replace(view, problem=problem, detail=old["reason"].removesuffix(" image, not a colour photograph"))
        views.append(view)
    return decide(Eye(record["case"], (), Side(record["eye"])), views, Thresholds(referable=2, urgent=2))
