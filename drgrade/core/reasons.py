"""What should happen next, and why. Code compares these values; their sentences are only ever shown."""

from enum import StrEnum


class Action(StrEnum):
    """From the most pressing down."""

    URGENT = "urgent"
    REFER = "refer"
    RETAKE = "retake"
    RESCREEN = "rescreen"

    @property
    def rank(self) -> int:
        return list(Action).index(self)

    @property
    def text(self) -> str:
        return {"urgent": "Refer urgently"}.get(self, self.capitalize())


class Reason(StrEnum):
    text: str

    def __new__(cls, value: str, text: str = "") -> Reason:
        member = str.__new__(cls, value)
        member._value_, member.text = value, text
        return member

    def with_detail(self, detail: str) -> str:
        return f"{self.text} ({detail})" if detail else self.text

    # Disease
    SIGHT_THREATENING = "sight_threatening", "severe or proliferative retinopathy is likely enough to hurry"
    REFERABLE = "referable", "moderate or worse retinopathy is likely enough to refer"
    OEDEMA = "oedema", "exudates near the fovea suggest macular oedema"
    OTHER_FINDING = "other_finding", "another abnormality"

    # A poor photograph
    BLURRED = "blurred", "blurred: focus again and clean the lens; if it stays blurred, suspect a cataract"
    HAZY = "hazy", "washed out or hazy: lower the flash, check the working distance, and take it again"
    DARK = "dark", "too dark: raise the flash or widen the pupil, and take it again"
    HIDDEN = "hidden", "much of the retina is hidden: hold the lids open, centre the pupil, and take it again"
    LOW_DETAIL = "low_detail", "too small or too compressed: export the photograph itself, at full size and quality"
    NOT_RETINA = "not_retina", "not a usual photograph of the retina: check that this is the right file"
    NOT_COLOUR = "not_colour", "not in colour: take it with no red-free filter, and export it in colour"
    SWAPPED_COLOURS = "swapped_colours", "the file has red and blue swapped: export it again as RGB"
    SIDE_BY_SIDE = "side_by_side", "several pictures in one: export each photograph as its own file"
    WIDE_LOOKING = "wide_looking", "looks like a wide field, which is not graded: take a 45-degree photograph"
    NO_MACULA = "no_macula", "the macula is not in view: take a photograph centred on it"

    # Another kind of image, by its tags
    OTHER_MODALITY = "other_modality", "not a colour photograph"
    WIDE_FIELD = "wide_field", "a wide field, which is not graded"
    EXTERNAL = "external", "a picture of the front of the eye, not of the retina"
    WITHDRAWN = "withdrawn", "withdrawn, as the photograph was moved to another patient or study"

    # A file that could not be used
    MISSING = "missing", "the file is not there"
    UNREADABLE = "unreadable", "the file cannot be read"
    NOT_RECEIVED = "not_received", "a photograph was refused or cut off on its way here: send it again"
    CONFLICT = "conflict", "it is not clear whose eye, or which, this is"

    # The visit as a whole
    NO_RIGHT_EYE = "no_right_eye", "no photograph is marked as the right eye"
    NO_LEFT_EYE = "no_left_eye", "no photograph is marked as the left eye"
    SAME_PHOTOGRAPH = "same_photograph", "one photograph was given for both eyes: take each eye again"


SET_ASIDE = frozenset({Reason.OTHER_MODALITY, Reason.WIDE_FIELD, Reason.EXTERNAL, Reason.WITHDRAWN})
UNREAD = frozenset({Reason.MISSING, Reason.UNREADABLE, Reason.NOT_RECEIVED, Reason.CONFLICT})
# Photographs with these faults are still of a retina, and may show disease plainly.
POOR = frozenset({Reason.BLURRED, Reason.HAZY, Reason.DARK, Reason.HIDDEN, Reason.LOW_DETAIL})
