"""The controls by which a face's expression is set, and the expressions that have names."""

from dataclasses import dataclass, replace

SHUT_AT, RUNNING = -0.88, 0.5  # in `eyes_open`, and in `tears`


@dataclass(frozen=True)
class Expression:
    """Numbers run from -1 to 1, and any value between will do. Pairs are left, then right, as seen in the picture.

    With a `name`, they set the face, and all zeros are a blank one. Without, they add to a rigged face's own.
    """

    smile: float = 0  # the corners of the mouth go up, and the cheeks lift the lower lids
    mouth_open: float = 0  # -1 shuts even the sitter's own
    mouth_wide: float = 0
    eyes_open: tuple[float, float] = (0, 0)  # -1 shuts one
    brows_up: tuple[float, float] = (0, 0)
    worry: float = 0  # the inner ends of the brows and lids go up; below 0 they knit
    gaze: tuple[float, float] = (0, 0)  # to the right, and down
    smirk: float = 0  # the mouth slides to the right, and that corner goes up
    blush: float = 0
    tears: float = 0  # they well up, and above `RUNNING` they run
    tiredness: float = 0  # shadows under the eyes
    has_clenched_teeth: bool = False
    has_puckered_lips: bool = False
    has_heart_eyes: bool = False
    has_sunglasses: bool = False
    name: str | None = None

    def mirrored(self) -> "Expression":
        eyes, brows, (across, down) = self.eyes_open[::-1], self.brows_up[::-1], self.gaze
        return replace(self, eyes_open=eyes, brows_up=brows, gaze=(-across, down), smirk=-self.smirk)

    @property
    def gladness(self) -> float:
        """How far a shut eye is squeezed into an arch, from 0 to 1. Sobbing does that too."""
        return min(max((self.smile - 0.3) / 0.3, 1.5 * (self.tears - RUNNING), 0), 1)


OWN_EXPRESSION = Expression()
SHUT = (-1, -1)
NAMED_EXPRESSIONS = {
    str(expression.name): expression
    for expression in (
        Expression(name="smile", smile=0.9, mouth_open=0.42, mouth_wide=0.25, brows_up=(0.25, 0.25)),
        Expression(name="laugh", smile=1, mouth_open=1, mouth_wide=0.35, eyes_open=SHUT, brows_up=(0.5, 0.5)),
        Expression(name="wink", smile=0.8, mouth_open=0.4, smirk=0.6, eyes_open=(0.1, -1), brows_up=(0.7, -0.5)),
        Expression(name="love", smile=0.85, mouth_open=0.68, brows_up=(0.7, 0.7), blush=1, has_heart_eyes=True),
        Expression(name="surprise", mouth_open=0.9, mouth_wide=-0.85, eyes_open=(1, 1), brows_up=(1, 1), worry=0.15),
        Expression(name="sad", smile=-0.8, mouth_wide=-0.3, eyes_open=(0.1, 0.1), worry=1, tears=0.25),
        Expression(name="cry", smile=-1, mouth_open=0.8, mouth_wide=0.1, eyes_open=SHUT, worry=1, tears=1),
        Expression(
            name="angry",
            smile=-0.6,
            mouth_open=0.48,
            eyes_open=(-0.1, -0.1),
            brows_up=(-0.4, -0.4),
            worry=-1,
            has_clenched_teeth=True,
        ),
        Expression(
            name="thinking",
            smile=-0.45,
            mouth_wide=-0.6,
            smirk=-0.9,
            eyes_open=(-0.15, 0.15),
            brows_up=(-0.7, 1),
            gaze=(0.9, -0.7),
        ),
        Expression(name="cool", smile=0.55, mouth_wide=-0.15, smirk=0.7, brows_up=(0.1, 0.5), has_sunglasses=True),
        Expression(name="sleepy", mouth_open=0.72, mouth_wide=-1, eyes_open=(-0.72, -0.72), worry=0.3, tiredness=1),
        Expression(name="kiss", eyes_open=SHUT, brows_up=(0.5, 0.5), worry=0.2, blush=0.8, has_puckered_lips=True),
    )
}
