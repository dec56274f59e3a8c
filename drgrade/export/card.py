"""A model card from a run's own settings and figures."""

from typing import Any

from ..core.heads import GRADE_NAMES
from ..core.results import NOTICE
from ..models.bundle import Bundle
from ..outputs.terminal import figure
from ..outputs.wording import limits_of
from ..storage import replacing

FIGURES = {
    "qwk": "Quadratic kappa",
    "accuracy": "Accuracy",
    "referable_sensitivity": "Referable (grade 2+) sensitivity",
    "referable_specificity": "Referable specificity",
    "referable_auc": "Referable AUC",
    "sight_threatening_sensitivity": "Sight-threatening (grade 3+) sensitivity",
    **{f"sensitivity_{grade}": f"Sensitivity for grade {grade} ({name})" for grade, name in enumerate(GRADE_NAMES)},
    "ece": "Expected calibration error",
}
HEAD_FIGURES = {"oedema_auc": "Oedema AUC", "other_auc": "Another finding's AUC", "ungradable_auc": "Ungradable AUC"}
TERMS = (
    "## Terms\n\nThe code is under Apache-2.0. The weights are also bound by the terms of the data that they were "
    "trained on. A bundle's configs are code: run them only if you trust their source."
)
RECIPE = ("epochs", "batch_size", "loss", "learning_rate", "schedule", "weight_decay", "weight_average", "seed")


def _terms(bundle: Bundle) -> list[str]:
    path = bundle.folder / "docs/README.md"
    _, heading, terms = (path.read_text(encoding="utf-8") if path.exists() else "").partition("## Terms")
    theirs = [it for member in bundle.members for it in _terms(member)]
    return list(dict.fromkeys(theirs)) or [(heading + terms).strip() or TERMS]


def write_card(bundle: Bundle, config: dict[str, Any]) -> None:
    """A card that is there already keeps its terms, which go with the weights."""
    manifest, scores, path = bundle.manifest, bundle.manifest.scores, bundle.folder / "docs/README.md"
    network = f"The mean of {', '.join(manifest.members)}" if bundle.members else f"Network: `{manifest.network}`"
    side, lighting = manifest.preprocessing.size, manifest.preprocessing.lighting
    if manifest.task == "grading":
        rows = FIGURES | {name: title for name, title in HEAD_FIGURES.items() if name in scores}
        views = f"up to {manifest.inputs.views} views at once" if manifest.inputs.views else "its worst view"
        purpose = (
            f"Grades an eye from 0 to 4, from {views}. Lesion maps: {manifest.inputs.lesion_maps}. It refers an eye "
            f"from a probability of {manifest.calibration.threshold:.3f} that the grade is 2 or worse. "
            + limits_of(manifest.calibration.thresholds)
        )
    else:
        rows = {name: name for name in scores if name.startswith(("dice", "aupr"))}
        purpose = f"Marks these lesions: {', '.join(manifest.lesion_thresholds)}."
    lines = [
        f"# {manifest.name} {manifest.version}",
        f"{purpose} {NOTICE}",
        f"Input: the retinal field at {side}x{side} pixels, {'with' if lighting else 'without'} lighting correction. "
        f"{network}. SHA-256 of the weights: `{manifest.weights_sha256}`.",
        "## Recipe",
        "".join(f"{name}: {config[name]}. " for name in RECIPE if name in config)
        + f"See {'each member for its' if bundle.members else 'its'} `configs/train.yaml`.",
        "## Figures",
        f"On {scores['cases']} validation cases, with 95% intervals where given. The same cases chose the epoch and "
        "the thresholds, so new data will score lower, and other cameras may score much lower.",
        "\n".join(
            [
                "| Measure | Value |",
                "|---|---|",
                *(f"| {title} | {figure(scores, name)} |" for name, title in rows.items()),
            ]
        ),
        *_terms(bundle),
    ]
    with replacing(path, private=False) as draft:
        draft.write_text("\n\n".join(lines) + "\n", encoding="utf-8")
