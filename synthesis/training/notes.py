"""What a curator may say about a cartoon. Nothing here is slow to import."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from synthesis.errors import ExampleError

KEY_POINTS = ("left eye", "right eye", "nose", "mouth", "chin")  # Left is as seen in the picture.
PART_KINDS = ("eyes", "brows", "nose", "mouth", "cheeks", "ears", "body")
# The parts that have an expression, and those that each can show. A sitter is never given a joke.
EXPRESSIONS = {
    "eyes": ("neutral", "laugh", "sleepy", "wink", "love", "surprise", "sad", "cry", "angry", "joke"),
    "brows": ("neutral", "surprise", "thinking", "sad", "angry", "joke"),
    "mouth": ("neutral", "smile", "laugh", "kiss", "surprise", "sad", "cry", "angry", "joke"),
}


@dataclass(frozen=True)
class CartoonNotes:
    """Checked when made: raises `ExampleError`."""

    points: tuple[tuple[float, float], ...] | None = None  # the key points, in the drawing's pixels
    dropped: tuple[str, ...] = ()  # kinds of part
    expressions: Mapping[str, str] = field(default_factory=dict)  # by kind of part
    is_cartoon: bool | None = None  # rather than realistic; None leaves it to training

    def __post_init__(self) -> None:
        if unknown := set(self.dropped) - set(PART_KINDS):
            raise ExampleError(f"there is no part {min(unknown)!r}; choose {', '.join(PART_KINDS)}")
        for kind, expression in self.expressions.items():
            if expression not in EXPRESSIONS.get(kind, ()):
                raise ExampleError(f"the part {kind!r} cannot show the expression {expression!r}")
        if self.points is None:
            return
        if len(self.points) != len(KEY_POINTS):
            raise ExampleError(f"a cartoon has {len(KEY_POINTS)} key points: {', '.join(KEY_POINTS)}")
        left, right, _, mouth, chin = self.points
        if not (left[0] + 1 < right[0] and (left[1] + right[1]) / 2 < mouth[1] < chin[1]):
            raise ExampleError("the left eye belongs on your left, the mouth below the eyes, and the chin below that")
