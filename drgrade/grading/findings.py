"""A network's outputs as typed findings."""

import numpy as np

from ..core.heads import DEFECTS, GRADES, REFERABLE, Head, columns
from ..core.reasons import POOR, Reason
from ..core.results import Findings, Heat
from ..imaging.field import Field
from ..imaging.quality import Look, exposure_fault, texture_fault
from ..models.bundle import Manifest
from ..scoring.calibration import best_grades

FULL_HEAT = 6.0  # Evidence, in logits, below which a map is not stretched to full colour: healthy eyes stay cool.
FOCUS = 4  # Without this power a sick eye would be coloured all over.


def findings_of(logits: np.ndarray, manifest: Manifest, engine: str = "") -> Findings:
    probabilities = manifest.calibration.probabilities(logits)
    chances = {head: float(it) for head, it in manifest.calibration.chances(logits, manifest.heads).items()}
    grade = int(best_grades(probabilities))
    return Findings(grade, tuple(probabilities.tolist()), chances.get(Head.OEDEMA), chances.get(Head.OTHER), engine)


def quality_of(logits: np.ndarray, manifest: Manifest, look: Look) -> tuple[Reason | None, bool]:
    """Why the photograph is ungradable, if it is, and whether it shows the macula."""
    chances = manifest.calibration.chances(logits, manifest.heads)
    found = {head for head, chance in chances.items() if not chance < manifest.calibration.binary[head].threshold}
    if Head.UNGRADABLE not in found:
        # The rules are a second guard against a poor photograph, but mistake unusual retinas for something else.
        return (fault if (fault := texture_fault(look)) in POOR else None), Head.NO_MACULA not in found
    where = columns(manifest.heads).get(Head.DEFECT)
    defect = Reason(DEFECTS[int(logits[where].argmax())]) if where else Reason.BLURRED
    if defect is Reason.NOT_RETINA or (not exposure_fault(look) and texture_fault(look) is Reason.NOT_RETINA):
        return Reason.NOT_RETINA, True
    # Lighting correction hides the exposure from the network, so the rules know better when that is the cause.
    return exposure_fault(look) or defect, True


def heat_of(maps: np.ndarray, field: Field) -> Heat:
    """From class activation maps `(outputs, side, side)`: how much each cell speaks for retinopathy, not health."""
    side = maps.shape[1]
    # Attention spreads evidence to every cell, even those beyond the field's rim, where there is nothing to see.
    retina = field.mask(8 * side).reshape(side, 8, side, 8).mean((1, 3))
    evidence = np.maximum(maps[REFERABLE:GRADES].mean(0) - maps[0], 1e-6) * retina
    peak = max(evidence.max(), 1e-6)
    heat = (evidence / peak) ** FOCUS * min(1, peak / FULL_HEAT)
    return tuple(map(tuple, heat.round(2).tolist()))
