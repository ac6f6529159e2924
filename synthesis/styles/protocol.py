"""What the pipeline asks of a style, whatever its method."""

from collections.abc import Callable, Collection, Iterable
from typing import Any, Protocol, runtime_checkable

from synthesis.guided.influence import Influence
from synthesis.imaging.arrays import Array, Image, Points
from synthesis.options import Options
from synthesis.render.finishing import Painting
from synthesis.render.marks import Draft
from synthesis.scene.composition import Scene
from synthesis.shapes.protocol import Shapes
from synthesis.vector.artwork import Patch

# Gives the scene's draft in some shapes. A style that works from the photo's pixels never calls it.
Drafter = Callable[[Shapes], Draft]


class Style(Protocol):
    @property
    def draws_only_faces(self) -> bool:
        """Whether all but a window round each face stays a photo."""

    @property
    def is_flat(self) -> bool:
        """Whether it has neither texture nor lighting. It is then a `FlatStyle`."""

    @property
    def shapes(self) -> Shapes | None:
        """Those that it paints unless others are asked for. None if it works from the photo's pixels."""

    @property
    def backdrops(self) -> Collection[str]:
        """The names of those that it offers, the default first."""

    def scene_options(self, options: Options) -> Options:
        """The options by which the scene is set."""

    def paint(self, scene: Scene, drafter: Drafter, options: Options, quick: bool) -> Painting: ...

    def framed_photo(self, scene: Scene, options: Options) -> Image:
        """The photo as it was taken, framed as the drawing is."""

    def locate(self, scene: Scene, options: Options, points: Points) -> Points:
        """Where points of the photo lie in the drawing, as shares of its width and height."""

    def explain(self, scene: Scene, drafter: Drafter, options: Options, point: tuple[float, float]) -> list[Influence]:
        """The example patches behind a point of the drawing, largest share first."""


@runtime_checkable
class FlatStyle(Style, Protocol):
    def patches(self, scene: Scene, drafter: Drafter, options: Options) -> Iterable[Patch]:
        """What `paint` paints, as curves."""


class LearnedStyle(Style, Protocol):
    """A style that has a file. All but the rigged ones were trained on examples."""

    @property
    def settings(self) -> Any:
        """Those of its method, as a dataclass."""

    @property
    def names(self) -> list[str]:
        """Of its examples."""

    @property
    def trained_against(self) -> str:
        """The version of the draft that it was learned from; empty if its method uses no draft."""

    @property
    def is_outdated(self) -> bool:
        """Whether today's draft is another one. It still draws, but should be trained again."""

    @property
    def nbytes(self) -> int:
        """The memory that it takes while it is open for drawing."""

    def example_pictures(self) -> list[tuple[str, Image]]:
        """Each picture that it keeps, with its example's name. If it `draws_only_faces`, they are aligned faces."""

    def for_drawing(self) -> "LearnedStyle":
        """Ready to draw with. The result need not be fit to save."""

    def pack(self) -> tuple[dict[str, Any], dict[str, Array]]:
        """The header and arrays of its file."""
