"""The `photo` style, which draws nothing, and the framing that other styles share with it."""

from collections.abc import Callable
from functools import partial

from synthesis.guided.detailed.guides import SIDE
from synthesis.guided.influence import Influence
from synthesis.imaging.arrays import Image, Points
from synthesis.imaging.view import View
from synthesis.options import Options
from synthesis.render.finishing import Painting
from synthesis.scene.composition import Scene
from synthesis.styles.protocol import Drafter


class UsualFraming:
    """For a style whose drawing shows the scene's viewport."""

    draws_only_faces = False

    def scene_options(self, options: Options) -> Options:
        return options

    def framed_photo(self, scene: Scene, options: Options) -> Image:
        canvas = scene.viewport.canvas(options.size)
        return scene.viewport.cut(canvas.take(scene.unwarped, outside=255), canvas, options.size)

    def locate(self, scene: Scene, options: Options, points: Points) -> Points:
        return scene.viewport.shares(points)

    def canvas(self, scene: Scene, options: Options, quick: bool) -> tuple[View, Callable[[Image], Image]]:
        """What to paint on, and what takes the result from it."""
        # Textures have one size, so a smaller picture is drawn at that size and reduced.
        canvas = scene.viewport.canvas(max(options.size, SIDE if quick else 2 * SIDE))
        return canvas, partial(scene.viewport.cut, canvas=canvas, size=options.size)


class PhotoStyle(UsualFraming):
    shapes, backdrops = None, ()
    is_flat = False

    def paint(self, scene: Scene, drafter: Drafter, options: Options, quick: bool) -> Painting:
        canvas, cut = self.canvas(scene, options, quick)
        return Painting(scene.take(canvas), scene.opacity(canvas), cut)

    def explain(self, scene: Scene, drafter: Drafter, options: Options, point: tuple[float, float]) -> list[Influence]:
        return []
