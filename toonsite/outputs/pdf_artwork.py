"""An artwork on a PDF's page. A PDF has no blur, so soft edges are made of faint tints."""

import numpy as np
from reportlab.pdfgen.canvas import FILL_EVEN_ODD, Canvas

from synthesis import Artwork, Gradient, Patch
from toonsite.outputs.pdf import Box, colour_of


def draw_artwork(artwork: Artwork, canvas: Canvas, box: Box) -> None:
    left, bottom, width, height = box
    canvas.saveState()
    canvas.transform(width / artwork.width, 0, 0, -height / artwork.height, left, bottom + height)
    edge = canvas.beginPath()
    (edge.ellipse if artwork.is_round else edge.rect)(0, 0, artwork.width, artwork.height)
    canvas.clipPath(edge, stroke=0)
    for patch in artwork.patches:
        for step in patch.in_steps():
            _draw_patch(canvas, step, patch.tolerance())
    canvas.restoreState()


def _draw_patch(canvas: Canvas, patch: Patch, tolerance: float) -> None:
    if not (loops := patch.loops(tolerance)):
        return
    path, paint = canvas.beginPath(), patch.paint
    for start, *pieces in loops:
        path.moveTo(*start[0].round(2))
        for piece in pieces:
            (path.lineTo if len(piece) == 1 else path.curveTo)(*piece.round(2).ravel())
        path.close()
    if not isinstance(paint, Gradient):
        canvas.setFillColor(colour_of(paint), round(patch.opacity, 3))
        canvas.drawPath(path, stroke=0, fill=1, fillMode=FILL_EVEN_ODD)
        return
    canvas.saveState()
    canvas.clipPath(path, stroke=0, fillMode=FILL_EVEN_ODD)
    colours = list(map(colour_of, paint.colours))
    if paint.is_round:
        canvas.radialGradient(*paint.start, np.hypot(*(paint.end - paint.start)), colours)
    else:
        canvas.linearGradient(*paint.start, *paint.end, colours)
    canvas.restoreState()
