"""A `detailed` style: a draft in some shapes, painted in a medium whose texture comes from guided synthesis."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from synthesis.errors import StyleError
from synthesis.guided.bent.explaining import with_large_patches
from synthesis.guided.bent.laying import Laid, Laying
from synthesis.guided.detailed.explaining import influences
from synthesis.guided.detailed.guides import make_guides, texture_view
from synthesis.guided.detailed.matching import match, synthesise
from synthesis.guided.detailed.settings import DetailedSettings
from synthesis.guided.influence import Influence
from synthesis.imaging.arrays import Array, Image
from synthesis.imaging.view import View
from synthesis.latest import kept_with
from synthesis.medium.medium import Medium
from synthesis.medium.painting import paint
from synthesis.options import Options
from synthesis.render.finishing import Painting
from synthesis.render.marks import Draft
from synthesis.render.pens import for_pens
from synthesis.scene.composition import Scene
from synthesis.shapes.catalogue import SHAPES
from synthesis.shapes.protocol import Shapes
from synthesis.shapes.traced.draft import TRACED
from synthesis.shapes.versions import FIRST_VERSION, is_current
from synthesis.styles import detailed_file
from synthesis.styles.photo import UsualFraming
from synthesis.styles.protocol import Drafter
from synthesis.styles.vectors import in_medium
from synthesis.vector.artwork import SIDE, Patch

QUICK_COARSENESS = 2

# A photo's recent drafts are kept, and each one's guides serve every medium.
_guides_of = kept_with(make_guides)


@dataclass(frozen=True, eq=False)
class DetailedStyle(UsualFraming):
    medium: Medium
    trained_against: str
    shapes: Shapes = TRACED

    backdrops = ()

    def paint(self, scene: Scene, drafter: Drafter, options: Options, quick: bool) -> Painting:
        draft = for_pens(drafter(self.shapes))
        canvas, cut = self.canvas(scene, options, quick)
        return Painting(*paint(draft, self.medium, self._laid(draft, quick), canvas, options), cut, draft.monochrome)

    def patches(self, scene: Scene, drafter: Drafter, options: Options) -> Iterable[Patch]:
        draft, canvas = for_pens(drafter(self.shapes)), scene.viewport.canvas(SIDE)
        texture = self.texture(draft, canvas, quick=False) if options.effective_background == "style" else None
        return in_medium(self.medium, draft, texture, canvas, scene.viewport, options)

    @property
    def is_flat(self) -> bool:
        return self.medium.is_flat

    def texture(self, draft: Draft, canvas: View, quick: bool) -> Image | None:
        """The step of the 2011 paper: patches of the examples, chosen and averaged to suit this draft."""
        laid = self._laid(draft, quick)
        return None if laid is None else canvas.take(laid.texture, laid.view)

    def _laid(self, draft: Draft, quick: bool) -> Laid | None:
        if not self.medium.library:
            return None
        coarseness, guides = QUICK_COARSENESS if quick else self.medium.coarseness, _guides_of(draft)
        laid = Laid(texture_view(draft.frame, coarseness), synthesise(guides, self.medium.library, coarseness))
        if self.medium.repertoire:
            Laying(laid, draft, guides.pixels, self.medium.repertoire).lay_all()
        return laid

    def explain(self, scene: Scene, drafter: Drafter, options: Options, point: tuple[float, float]) -> list[Influence]:
        library, coarseness = self.medium.library, self.medium.coarseness
        if not library:
            return []
        draft, level = for_pens(drafter(self.shapes)), scene.viewport.level
        to_texture = scene.viewport.to(texture_view(draft.frame, coarseness), level)
        place = to_texture @ (point[0] * level.width - 0.5, point[1] * level.height - 0.5, 1)
        small = influences(match(_guides_of(draft), library, coarseness), library, place)
        laid = self._laid(draft, quick=False) if self.medium.repertoire else None
        return with_large_patches(small, laid, library, place) if laid else small

    @property
    def settings(self) -> DetailedSettings:
        return self.medium.settings

    @property
    def names(self) -> list[str]:
        return self.medium.names

    @property
    def is_outdated(self) -> bool:
        return not is_current(self.trained_against)

    @property
    def nbytes(self) -> int:
        return sum(each.nbytes for each in (self.medium.library, self.medium.repertoire) if each)

    def example_pictures(self) -> list[tuple[str, Image]]:
        return [(exemplar.name, exemplar.picture) for exemplar in self.medium.exemplars]

    def for_drawing(self) -> "DetailedStyle":
        return replace(self, medium=self.medium.for_drawing())

    def pack(self, compact_quality: int | None = None) -> tuple[dict[str, Any], dict[str, Array]]:
        header, arrays = detailed_file.pack(self.medium, compact_quality)
        return {"method": "detailed", "trained_against": self.trained_against, **header}, arrays

    @classmethod
    def unpack(cls, header: Mapping[str, Any], arrays: Mapping[str, Array]) -> "DetailedStyle":
        trained_against = header.get("trained_against", FIRST_VERSION)
        if not re.fullmatch(r"[a-z]{1,20}-[0-9]{1,6}", trained_against):
            raise ValueError("the version of the draft is malformed")
        if not (shapes := SHAPES.get(trained_against.partition("-")[0])):
            raise StyleError("the style's shapes were made by a newer Toonsite; upgrade to use it")
        return cls(detailed_file.unpack(header, arrays), trained_against, shapes)
