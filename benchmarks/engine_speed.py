"""CPU time of a warm `synthesis.draw` on one thread: from pixels, and then once the photo is measured."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from io import BytesIO

from threadpoolctl import threadpool_limits

import synthesis
from benchmarks.timing import SIZE, Figures, as_from_a_phone, cpu_seconds, yardstick
from synthesis.imaging.arrays import Image
from toonsite.photos import shapes
from toonsite.photos.decoding import read_photo

FLAT = ("toon", "anime", "line", "doodle", "flat")
TEXTURED = ("comic", "cel", "ink", "paint", "pencil", "watercolour")
THUMBNAIL = 256
CORRECTIONS = ({"skin": "#a07e56"}, {"hair": "#803010"}, {"eyes": "#4070a0"}, {"without": "lines"})
Rows = Iterator[tuple[str, float]]


def measure(photos: Sequence[Image]) -> Figures:
    figures = defaultdict(list)
    with threadpool_limits(1):
        dict(_rows(photos[0]))  # to open the styles and load the compiled loops
        for photo in photos:
            unit = yardstick(photo)
            for name, seconds in _rows(photo):
                figures[name].append(seconds / unit)
    return dict(figures)


def _rows(photo: Image) -> Rows:
    yield from _from_pixels(shapes.resized(photo, SIZE))
    yield from _once_measured(shapes.resized(photo, SIZE))
    small, large = (cpu_seconds(partial(_draw_file, as_from_a_phone(photo, megapixels))) for megapixels in (1, 12))
    yield "Added by a 12-megapixel JPEG in place of a 1-megapixel one", large - small


def _from_pixels(photo: Image) -> Rows:
    draw = partial(synthesis.draw, photo)
    for style in (*FLAT, "clay", *TEXTURED):
        yield f"`synthesis.draw`, `{style}`", cpu_seconds(partial(draw, style))
    for style in TEXTURED:
        yield "The shapes of `toon` in a textured medium", cpu_seconds(partial(draw, style, shapes="toon"))
    for style in ("toon", "comic"):
        yield f"`{style}` with a caricature", cpu_seconds(partial(draw, style, caricature=1))
        yield f"`{style}` at 2048 px", cpu_seconds(partial(draw, style, 2 * SIZE))


def _once_measured(photo: Image) -> Rows:
    def measured() -> "partial[Image]":
        """Drawn once, in shapes that none of the timed styles has."""
        synthesis.draw(analysis := synthesis.Analysis(photo), "clay", THUMBNAIL)
        return partial(synthesis.draw, analysis)

    draw = measured()
    for style in FLAT:
        yield "Another flat style", cpu_seconds(partial(draw, style))
    for expression in ("laugh", "wink", "sad"):
        yield "Another expression in `toon`", cpu_seconds(partial(draw, "toon", expression=expression))
    for correction in CORRECTIONS:
        yield "A correction in `toon`", cpu_seconds(partial(draw, "toon", **correction))
    draw("toon", caricature=1)
    for strength in (0.5, 1.5):
        yield "Another strength of caricature in `toon`", cpu_seconds(partial(draw, "toon", caricature=strength))

    draw = partial(measured(), size=THUMBNAIL, quick=True)
    for style in FLAT:
        yield "A thumbnail in a flat style", cpu_seconds(partial(draw, style))
    first, *others = TEXTURED  # They share one draft.
    yield "The first thumbnail in a textured style", cpu_seconds(partial(draw, first))
    for style in others:
        yield "Each further one", cpu_seconds(partial(draw, style))


def _draw_file(jpeg: bytes) -> Image:
    return synthesis.draw(read_photo(BytesIO(jpeg)))
