"""The stages of a photo's last few drawings, which serve again when only the style, expression or size change."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from typing import TYPE_CHECKING

from synthesis.corrections import UNCORRECTED, Corrections
from synthesis.latest import Latest
from synthesis.options import DEFAULT_SIZE, DEFAULT_STYLE, Options

if TYPE_CHECKING:
    from synthesis.caricature.carrying import CarriedSitter
    from synthesis.render.marks import Draft
    from synthesis.scene.composition import Scene
    from synthesis.shapes.expression import Expression
    from synthesis.shapes.protocol import Shapes
    from synthesis.sitter.description import Measurements

SCENES_KEPT = 3


@dataclass
class Stages:
    scene: "Scene"
    carried: "list[CarriedSitter]"  # for a caricature, each of the scene's sitters
    measurements: "list[Measurements]"  # of each sitter, unless they are a crowd
    drafts: "dict[tuple[Shapes, tuple[Corrections, ...]], Draft]" = field(default_factory=dict)
    # For the shapes and corrections that last had an expression. Each holds its sitters' measurements.
    redrawings: "dict[tuple[Shapes, tuple[Corrections, ...]], Callable[[Expression], Draft]]" = field(
        default_factory=dict
    )


class StageCache:
    def __init__(self) -> None:
        self._entries: dict[Options, Stages] = {}  # the least recently used first
        self.latest = Latest()  # the steps towards a lone sitter's scene, which serve again when only its frame changes

    def get(self, options: Options, make: Callable[[], Stages]) -> Stages:
        background = "photo" if options.effective_background == "photo" else "transparent"
        style = "photo" if options.style == "photo" else DEFAULT_STYLE  # which has a frame of its own
        key = replace(options, style=style, size=DEFAULT_SIZE, colours=None, background=background)
        key = replace(key, shapes=None, backdrop=None, expression=None, corrections_by_face=(), **asdict(UNCORRECTED))
        if options.pushes_traits:  # A beard that is left out is no longer exaggerated.
            by_face = tuple((face, Corrections(without=each.without)) for face, each in options.corrections_by_face)
            key = replace(key, without=options.without, corrections_by_face=by_face)
        found = self._entries.pop(key, None)
        # Room is made first, and a crowd takes too much of it to be kept beside another scene.
        recent = list(self._entries)[-(SCENES_KEPT - 1) :]
        self._entries = {other: self._entries[other] for other in recent if not self._entries[other].scene.is_crowd}
        self._entries[key] = found or make()
        return self._entries[key]

    def clear(self) -> None:
        self._entries.clear()
        self.latest = Latest()
