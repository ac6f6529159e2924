"""Short loops. Each frame is the sticker with a few things moved, and equal frames are drawn once."""

from dataclasses import dataclass, replace

from synthesis.shapes.expression import Expression


@dataclass(frozen=True)
class Motion:
    blink: float = 0  # 1 shuts the eyes
    jaw: float = 0  # added to the mouth's opening
    swing: float = 0  # of the hands, in degrees
    bob: int = 0  # how far the person sinks, in pixels
    growth: float = 1  # of the ornaments

    def applied(self, expression: Expression) -> Expression:
        left, right = (each - self.blink * (1 + each) for each in expression.eyes_open)
        return replace(expression, eyes_open=(left, right), mouth_open=expression.mouth_open + self.jaw)


STILL = Motion()
# Each frame, with its milliseconds. The first is the still, which is what shows where loops do not play.
LOOPS: dict[str, list[tuple[Motion, int]]] = {
    "blink": [(STILL, 1100), (Motion(blink=0.55), 50), (Motion(blink=1), 130), (Motion(blink=0.55), 60), (STILL, 700)],
    "wave": [(Motion(swing=swing), 80) for swing in (0, -9, -20, -26, -20, -9)],
    "laugh": [
        (Motion(jaw=-0.3 * step, bob=3 * step, growth=1 - 0.1 * step), milliseconds)
        for step, milliseconds in ((0, 110), (1, 60), (2, 90), (1, 60))
    ],
    "heartbeat": [
        (Motion(growth=growth), milliseconds)
        for growth, milliseconds in ((1, 140), (0.88, 70), (0.76, 420), (0.88, 60), (1, 110), (0.88, 90))
    ],
}
