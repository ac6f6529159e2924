"""All that is read from one cartoon."""

from dataclasses import dataclass, replace

import numpy as np

from synthesis.analysis import Analysis
from synthesis.errors import ExampleError
from synthesis.imaging.arrays import Array, Image, Points
from synthesis.imaging.polygons import rings, union
from synthesis.imaging.view import View
from synthesis.shapes.parts.kit import Piece
from synthesis.styles.cartoon_file import PICTURE_SIDE
from synthesis.training.cartoon.canvas import SCALE, Canvas, canvas_of
from synthesis.training.cartoon.cutting import Cut, cut_parts
from synthesis.training.cartoon.describing import describe
from synthesis.training.cartoon.handling import Handling, measure_handling
from synthesis.training.cartoon.outline import Outline, measure_outline
from synthesis.training.cartoon.parsing import Parsed, parse_cartoon
from synthesis.training.notes import CartoonNotes

WHITE = np.array([100.0, 0, 0])


@dataclass(frozen=True, eq=False)
class CutPart:
    pieces: tuple[Piece, ...]
    box: tuple[float, ...]  # left, top, right and bottom, as shares of the drawing
    expression: str
    measures: Array
    hidden: float
    strain: float


@dataclass(frozen=True, eq=False)
class Reading:
    points: Points  # the key points, in the drawing's pixels
    parts: dict[str, CutPart]  # by kind
    key_points: Points  # the same, in the artist's space
    turn: float
    outline: Outline
    handling: Handling
    skin: Array  # this and the next are CIELAB
    ground: Array
    head_share: float
    confidence: float
    is_realistic: bool
    picture: Image  # small


def is_cartoon(drawing: Image, notes: CartoonNotes) -> bool | None:
    """Rather than a realistic picture. None if no face is found."""
    if notes.is_cartoon is not None:
        return notes.is_cartoon
    parsed = _parsed(Analysis(drawing).on_white, notes)
    return _is_stylised(parsed, notes) if parsed else None


def read_cartoon(drawing: Image, notes: CartoonNotes | None = None) -> Reading:
    """`drawing` is RGB or RGBA. Parts that the notes drop are left out. Raises `ExampleError`."""
    drawing, notes = Analysis(drawing).on_white, notes or CartoonNotes()
    if not (parsed := _parsed(drawing, notes)):
        raise ExampleError("no face found in the drawing")
    canvas = canvas_of(drawing, parsed)
    outline, colours = measure_outline(canvas), canvas.flat.colours
    cuts = {kind: cut for kind, cut in cut_parts(canvas, outline).items() if kind not in notes.dropped}
    return Reading(
        parsed.points,
        {kind: _part(canvas, drawing, kind, cut, notes.expressions.get(kind)) for kind, cut in cuts.items()},
        canvas.points,
        canvas.turn,
        outline,
        measure_handling(canvas, outline),
        colours[canvas.skin],
        WHITE if canvas.ground is None else colours[canvas.ground],
        float(100 * SCALE / np.hypot(*canvas.matrix[0, :2]) / len(drawing)),
        parsed.confidence,
        not _is_stylised(parsed, notes),
        View.whole(drawing).with_longest_side(PICTURE_SIDE).take(drawing),
    )


def _is_stylised(parsed: Parsed, notes: CartoonNotes) -> bool:
    return parsed.stylised > 0.5 if notes.is_cartoon is None else notes.is_cartoon


def _parsed(drawing: Image, notes: CartoonNotes) -> Parsed | None:
    if notes.points is None:
        return parse_cartoon(drawing)
    parsed = parse_cartoon(drawing, points := np.array(notes.points, float))
    return parsed and replace(parsed, points=points)


def _part(canvas: Canvas, drawing: Image, kind: str, cut: Cut, expression: str | None) -> CutPart:
    described = describe(kind, cut.pieces)
    edge = canvas.in_drawing(np.concatenate(rings(union(piece.shape for piece in cut.pieces)))) / drawing.shape[1::-1]
    box = tuple(np.clip([*edge.min(axis=0), *edge.max(axis=0)], 0, 1).round(4).tolist())
    # A curator who says what it shows has seen that it is no grimace.
    strain = described.strain * (expression is None)
    return CutPart(
        cut.pieces, box, expression or described.expression, np.array(described.measures), cut.hidden, strain
    )
