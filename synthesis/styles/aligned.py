"""A style for the 2011 paper's methods: its examples, aligned by the eyes, and the artist's colours."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from functools import cached_property, partial
from typing import Any

import cv2
import numpy as np

from synthesis.errors import OptionError
from synthesis.face.alignment import HEIGHT, SHAPE, WIDTH
from synthesis.guided.aligned import phog
from synthesis.guided.aligned.classic import Classic
from synthesis.guided.aligned.colour import ColourMap, coloured, separated
from synthesis.guided.aligned.grid import Grid
from synthesis.guided.aligned.markov import Markov
from synthesis.guided.aligned.raster_scan import RasterMethod, Source
from synthesis.guided.aligned.settings import AlignedSettings, ClassicSettings, MarkovSettings
from synthesis.guided.influence import Influence
from synthesis.imaging.arrays import Array, Image, Points
from synthesis.options import Options
from synthesis.render.finishing import Painting
from synthesis.scene.composition import Scene
from synthesis.styles.aligned_framing import AlignedFraming, frame_faces
from synthesis.styles.protocol import Drafter

SYNTHESISERS: dict[str, Callable[..., RasterMethod[Any]]] = {"classic": Classic, "markov": Markov}
SETTINGS = {kind.method: kind for kind in (ClassicSettings, MarkovSettings)}
MOST_PATCH_BYTES = 600_000_000
LEAST_SHARE = 0.001  # that an explanation mentions
NL_MEANS_PATCH, NL_MEANS_SEARCH = 5, 11


@dataclass(frozen=True, eq=False)
class AlignedStyle:
    settings: AlignedSettings
    names: list[str]
    photos: Array  # (examples, 128, 96, 3)
    drawings: Array
    colour_map: ColourMap

    draws_only_faces = True
    is_flat = False
    shapes, backdrops = None, ()
    trained_against = ""
    is_outdated = False

    @cached_property
    def synthesiser(self) -> RasterMethod[AlignedSettings]:
        photos, drawings = (separated(faces, self.settings.colour_space)[0] for faces in (self.photos, self.drawings))
        return SYNTHESISERS[self.settings.method](photos, drawings, self.settings)

    @property
    def nbytes(self) -> int:
        return len(self.names) * MOST_PATCH_BYTES // most_examples(self.settings)

    def for_drawing(self) -> "AlignedStyle":
        return self

    def scene_options(self, options: Options) -> Options:
        if options.frame == "original":
            return options
        if options.is_framed_by_hand:
            method = self.settings.method
            raise OptionError(
                f"a {method} style frames a portrait by the eyes; use the original frame to zoom, move or turn"
            )
        # The paper's methods draw whatever is behind the head.
        return replace(options, background="photo") if options.effective_background == "style" else options

    def paint(self, scene: Scene, drafter: Drafter, options: Options, quick: bool) -> Painting:
        return self._framing(scene, options).painting(partial(self.draw_face, colours=options.colours))

    def draw_face(self, photo: Image, colours: str | None = None) -> Image:
        """The paper's figure 2, on an aligned face: synthesis, colourisation and finishing."""
        brightness, colour = separated(photo, self.settings.colour_space)
        if (colours or self.settings.colours) == "style":
            colour = self.colour_map(colour)
        drawing = coloured(self.synthesiser.synthesise(brightness), colour, self.settings.colour_space)
        if not self.settings.smoothing:
            return drawing
        return cv2.fastNlMeansDenoising(drawing, None, self.settings.smoothing, NL_MEANS_PATCH, NL_MEANS_SEARCH)

    def framed_photo(self, scene: Scene, options: Options) -> Image:
        return self._framing(scene, options).photo()

    def locate(self, scene: Scene, options: Options, points: Points) -> Points:
        return self._framing(scene, options).shares(points)

    def explain(self, scene: Scene, drafter: Drafter, options: Options, point: tuple[float, float]) -> list[Influence]:
        """Empty for a point that was left as a photo."""
        found = self._framing(scene, options).face_at(point)
        if found is None:
            return []
        photo, pixel = found
        sources = self.synthesiser.sources(separated(photo, self.settings.colour_space)[0], pixel)
        ranked = sorted(sources, key=lambda source: -source.share)
        least = min(LEAST_SHARE, ranked[0].share)
        return [self._influence(source) for source in ranked if source.share >= least]

    def example_pictures(self) -> list[tuple[str, Image]]:
        return [*zip(self.names, self.photos, strict=True), *zip(self.names, self.drawings, strict=True)]

    def pack(self) -> tuple[dict[str, Any], dict[str, Array]]:
        header = {"method": self.settings.method, "settings": asdict(self.settings), "names": self.names}
        colour_map = np.array([self.colour_map.photographed, self.colour_map.drawn])
        return header, {"photos": self.photos, "drawings": self.drawings, "colour_map": colour_map}

    @classmethod
    def unpack(cls, header: Mapping[str, Any], arrays: Mapping[str, Array]) -> "AlignedStyle":
        """Raises `ValueError` for anything that `pack` could not have given."""
        try:
            settings, names = SETTINGS[header["method"]](**header["settings"]), header["names"]
            photos, drawings, colour_map = arrays["photos"], arrays["drawings"], arrays["colour_map"]
        except (KeyError, TypeError) as error:
            raise ValueError(f"a part is missing or unknown: {error}") from error
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise ValueError("the examples' names are not text")
        if not 1 <= len(names) <= most_examples(settings):
            raise ValueError("there are no examples, or too many")
        if any(faces.dtype != np.uint8 or faces.shape != (len(names), *SHAPE, 3) for faces in (photos, drawings)):
            raise ValueError("the examples are not aligned faces")
        if colour_map.dtype != np.float32 or colour_map.ndim != 3 or colour_map.shape[::2] != (2, 2):
            raise ValueError("the colour map is not pairs of colours")
        if not 1 <= colour_map.shape[1] <= settings.clusters or not (np.abs(colour_map) <= 255).all():
            raise ValueError("the colour map is out of range")
        return cls(settings, names, photos, drawings, ColourMap(*colour_map))

    def _framing(self, scene: Scene, options: Options) -> AlignedFraming:
        return frame_faces(scene, options, self.settings.method)

    def _influence(self, source: Source) -> Influence:
        box = np.array([source.corner, source.corner + self.settings.patch]) / (WIDTH, HEIGHT)
        name, drawing = self.names[source.example], self.drawings[source.example]
        return Influence(name, drawing, tuple(box.ravel().tolist()), source.share, tuple(source.weights.tolist()))


def most_examples(settings: AlignedSettings) -> int:
    """Every patch of every example is kept in memory, twice, with its description."""
    return MOST_PATCH_BYTES // (len(Grid(settings.patch, settings.step)) * (2 * settings.patch**2 + phog.LENGTH) * 4)
