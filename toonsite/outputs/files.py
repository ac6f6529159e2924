"""From a photo to a finished file."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

import synthesis
from synthesis import Options, Stage
from synthesis.options import MAX_SIZE
from toonsite.outputs.credits import Credits, required_credit, starter_credits
from toonsite.outputs.output import Output, reshaped
from toonsite.outputs.rasters import raster_file
from toonsite.photos.shapes import Outlines


def make_file(
    photo: "synthesis.Image | synthesis.Analysis",
    output: Output,
    *,
    credits: Credits | None = None,
    on_stage: Callable[[Stage], object] = lambda stage: None,
    **choices: Any,
) -> bytes:
    """Draw a photo as this kind of file. `choices` are the fields of `Options`.

    An SVG or a PDF names those of the `credits` whose licence asks for it. A starter style knows its own.
    """
    options = Options(**choices)
    check_output(output, options)
    analysis = photo if isinstance(photo, synthesis.Analysis) else synthesis.Analysis(photo)
    is_alone = output.shape == "avatar" and len(synthesis.heads(analysis, **asdict(options))) == 1
    order = Order(analysis, reshaped(options, output.shape, is_alone), output, on_stage)
    if not output.is_document:
        return raster_file(order.pixels(options.size), output, options.size, order.heads())
    credit = required_credit(starter_credits(options) if credits is None else credits)
    return order.svg(credit) if output.format == "svg" else order.pdf(credit)


def check_output(output: Output, options: Options) -> None:
    """Raises if no photo could be drawn so."""
    synthesis.check_style(options)
    if output.format == "svg":
        synthesis.check_vector(options.style)


@dataclass(frozen=True)
class Order:
    """The writers of SVG and PDF are loaded only when they are wanted, since they would slow a command's start."""

    analysis: "synthesis.Analysis"
    options: Options
    output: Output
    on_stage: Callable[[Stage], object]

    def svg(self, credit: str) -> bytes:
        from toonsite.outputs.svg import to_svg

        return to_svg(self.artwork(), self.options.size, credit)

    def pdf(self, credit: str) -> bytes:
        from toonsite.outputs.pdf import Page
        from toonsite.outputs.pdf_artwork import draw_artwork

        if synthesis.is_flat(self.options.style):
            artwork = replace(self, options=replace(self.options, size=Options.size)).artwork()
            return Page(self.output, artwork.width / artwork.height, credit).to_pdf(partial(draw_artwork, artwork))
        height, width = synthesis.framed_photo(self.analysis, **self._choices(Options.size)).shape[:2]
        size = Page(self.output, width / height, credit).pixels
        if self.output.shape != "picture":  # A square is cut from the picture's shorter side.
            size = min(size * max(width, height) // min(width, height), MAX_SIZE)
        return raster_file(self.pixels(size), self.output, size, self.heads(), credit)

    def pixels(self, size: int) -> "synthesis.Image":
        return synthesis.draw(self.analysis, on_stage=self.on_stage, **self._choices(size))

    def artwork(self) -> "synthesis.Artwork":
        from toonsite.outputs import vectors

        artwork = synthesis.draw_vector(self.analysis, on_stage=self.on_stage, **asdict(self.options))
        if self.output.shape == "avatar":
            return vectors.avatar(artwork, self.pixels(Options.size), self.heads())
        return vectors.sticker(artwork) if self.output.shape == "sticker" else artwork

    def heads(self) -> Outlines:
        return synthesis.heads(self.analysis, **asdict(self.options)) if self.output.shape == "avatar" else []

    def _choices(self, size: int) -> dict[str, Any]:
        return asdict(self.options) | {"size": size}
