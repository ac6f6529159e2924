"""A `cartoon` style: a cartoonist's own parts and proportions, in their pens and flat colours."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from synthesis.guided.influence import Influence
from synthesis.imaging.arrays import Array, Image
from synthesis.imaging.colour import to_rgb
from synthesis.imaging.view import View
from synthesis.medium.cartoon import CartoonMedium
from synthesis.medium.flat import paint_flat
from synthesis.options import Options
from synthesis.render.backdrops import Backdrop
from synthesis.render.coverage import patch_of
from synthesis.render.finishing import Painting
from synthesis.render.marks import Draft, Polygons, Region
from synthesis.scene.composition import Scene
from synthesis.shapes.parts.draft import PartShapes
from synthesis.styles import cartoon_file
from synthesis.styles.cartoon_settings import CartoonSettings
from synthesis.styles.grounds import paint_on
from synthesis.styles.photo import UsualFraming
from synthesis.styles.protocol import Drafter
from synthesis.styles.vectors import in_flat_colour
from synthesis.vector.artwork import Patch

NEAR = 0.025  # A tap within this share of the picture finds a thin line.
CELLS = 17


@dataclass(frozen=True, eq=False)
class CartoonStyle(UsualFraming):
    shapes: PartShapes
    medium: CartoonMedium
    pictures: Mapping[str, Image]  # of the examples, small
    settings: CartoonSettings
    doubts: tuple[str, ...]

    backdrops = ()
    trained_against = ""
    is_outdated = False
    is_flat = True

    def paint(self, scene: Scene, drafter: Drafter, options: Options, quick: bool) -> Painting:
        return paint_on(self._backdrop, self._draft(drafter, options), scene, options, paint_flat)

    def patches(self, scene: Scene, drafter: Drafter, options: Options) -> Iterable[Patch]:
        return in_flat_colour(self._backdrop, self._draft(drafter, options), scene.viewport, options)

    def _draft(self, drafter: Drafter, options: Options) -> Draft:
        draft = drafter(self.shapes)
        has_parts = any(fill.source for layer in draft.layers for fill in layer.fills)
        return self.medium.restyled(draft, has_parts, in_colour=options.colours == "own")

    @property
    def _backdrop(self) -> Backdrop:
        ground = "#" + to_rgb(np.array(self.medium.ground)).round().astype(np.uint8).tobytes().hex()
        return Backdrop(ground, ground)

    def explain(self, scene: Scene, drafter: Drafter, options: Options, point: tuple[float, float]) -> list[Influence]:
        level = scene.viewport.level
        place = scene.viewport.to(View(0, 0, 1, 1, 1), level) @ (point[0] * level.width, point[1] * level.height, 1)
        reach = NEAR * max(level.shape) / level.scale
        window = View.of_box(np.concatenate([place - reach, place + reach]), CELLS / 2 / reach)
        for layer in reversed(drafter(self.shapes).layers):
            for fill in reversed(layer.fills):
                if not isinstance(fill.area, Polygons):
                    continue
                covered, patch = np.zeros(window.shape, bool), patch_of(fill.area, layer.view, window)
                covered[patch.place] = patch.coverage > 0
                is_small = fill.region is Region.FEATURE or (fill.source is not None and fill.source.kind == "nose")
                if covered.any() if is_small else covered[CELLS // 2, CELLS // 2]:
                    if (source := fill.source) and source.example in self.pictures:
                        return [
                            Influence(source.example, self.pictures[source.example], source.box, 1, part=source.kind)
                        ]
                    if fill.form and fill.region is not Region.THINGS:
                        return []
        return []

    @property
    def names(self) -> list[str]:
        return list(self.pictures)

    @property
    def nbytes(self) -> int:
        return sum(picture.nbytes for picture in self.pictures.values())

    def example_pictures(self) -> list[tuple[str, Image]]:
        return list(self.pictures.items())

    def for_drawing(self) -> "CartoonStyle":
        return self

    def pack(self) -> tuple[dict[str, Any], dict[str, Array]]:
        header, arrays = cartoon_file.pack(self.shapes.kit, self.medium, self.pictures)
        return {"method": "cartoon", "settings": asdict(self.settings), "doubts": self.doubts, **header}, arrays

    @classmethod
    def unpack(cls, header: Mapping[str, Any], arrays: Mapping[str, Array]) -> "CartoonStyle":
        settings = CartoonSettings(**header["settings"])
        kit, medium, pictures = cartoon_file.unpack(header, arrays)
        return cls(PartShapes(kit, settings.character), medium, pictures, settings, tuple(map(str, header["doubts"])))
