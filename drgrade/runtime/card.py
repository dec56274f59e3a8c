"""A model card from a run's own settings and figures."""

from typing import Any

from drgrade.datasets.cases import GRADE_NAMES
from drgrade.runtime.bundle import NOTICE, Bundle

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
RECIPE = ("epochs", "batch_size", "loss", "learning_rate", "schedule", "weight_decay", "weight_average", "seed")


def figure(scores: dict[str, Any], name: str) -> str:
    """As `0.912 (0.890-0.931)`."""
    if scores.get(name) is None:
        return "n/a"
    interval = scores.get("intervals", {}).get(name)
    return f"{scores[name]:.3f}" + (f" ({interval[0]:.3f}-{interval[1]:.3f})" if interval else "")


def write_card(bundle: Bundle, config: dict[str, Any]) -> None:
    manifest, scores = bundle.manifest, bundle.manifest.scores
    side, lighting = manifest.preprocessing.size, manifest.preprocessing.lighting
    if manifest.task == "grading":
        rows = FIGURES
        views = f"up to {manifest.num_views} views at once" if manifest.num_views else "its worst view"
        purpose = (
            f"Grades an eye from 0 to 4, from {views}. Lesion maps: {manifest.lesion_maps}. It refers an eye from a "
            f"probability of {manifest.calibration.threshold:.3f} that the grade is 2 or worse. It does not grade "
            "macular oedema."
        )
    else:
        rows = {name: name for name in scores if name.startswith(("dice", "aupr"))}
        purpose = f"Marks these lesions: {', '.join(manifest.lesion_thresholds)}."
    lines = [
        f"# {manifest.name} {manifest.version}",
        f"{purpose} {NOTICE}",
        f"Input: the retinal field at {side}x{side} pixels, {'with' if lighting else 'without'} lighting correction. "
        f"Network: `{manifest.network}`. SHA-256 of the weights: `{manifest.weights_sha256}`.",
        "## Recipe",
        "".join(f"{name}: {config[name]}; " for name in RECIPE if name in config) + "see `configs/train.yaml`.",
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
        "## Terms",
        "The code is under Apache-2.0. The weights are also bound by the terms of the data that they were trained on. "
        "A bundle's configs are code: run them only if you trust their source.",
    ]
    (bundle.folder / "docs").mkdir(exist_ok=True)
    (bundle.folder / "docs/README.md").write_text("\n\n".join(lines) + "\n", encoding="utf-8")
