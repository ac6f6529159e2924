"""Making each kind of rendition."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

import synthesis
from synthesis import FRAME_MS, Analysis, Options
from toonsite.jobs.models import PENDING
from toonsite.jobs.running import give_way
from toonsite.outputs import Output, make_file
from toonsite.photos import encoding, shapes
from toonsite.photos.storing import store
from toonsite.studio.catalogue import Catalogue
from toonsite.studio.models import Rendition, RenditionKind
from toonsite.studio.tasks.analyses import stored_analysis

FACE_SIZE = 128
EXAMPLE_SIZE = 256
MOST_INFLUENCES = 4
LEAST_SHARE = 0.05  # of the largest
HOLD_MS = 700, 1800
FILES_KEPT = 6  # of each photo

Arguments = dict[str, Any]


@dataclass(frozen=True)
class Made:
    content: bytes = b""
    suffix: str = ""
    answer: object = None


def perform(rendition: Rendition) -> None:
    arguments = Catalogue().for_engine(Options(**rendition.options))
    if rendition.point:
        arguments["point"] = rendition.point
    if rendition.output and rendition.drawing:
        arguments |= {"output": Output(**rendition.output), "credits": rendition.drawing.credits}
        _forget_older_files(rendition)
    if rendition.kind == RenditionKind.THUMBNAIL:
        arguments["on_stage"] = lambda _stage: give_way(rendition)
    if not rendition.is_spare:  # No page shows how far those have got.
        rendition.report(synthesis.Stage.DRAWING)
    with stored_analysis(rendition.photo_id) as analysis:
        made = MAKERS[RenditionKind(rendition.kind)](analysis, arguments)
    file = store(f"drawings/{rendition.id}{made.suffix}", made.content) if made.content else ""
    rendition.finish(file=file, byte_count=len(made.content), answer=made.answer)


def _forget_older_files(rendition: Rendition) -> None:
    """Downloads go on when their owner is out of room, and each new caption is another file."""
    others = rendition.photo.renditions.filter(kind=RenditionKind.FILE).exclude(status__in=PENDING)
    Rendition.objects.filter(id__in=[each.id for each in others.order_by("-requested_at")[FILES_KEPT - 1 :]]).delete()


def _before(analysis: Analysis, arguments: Arguments) -> Made:
    return Made(*encoding.to_display(synthesis.framed_photo(analysis, **arguments)))


def _faces(analysis: Analysis, arguments: Arguments) -> Made:
    """A strip of the faces from the left, and the number of the one that is drawn when none is chosen."""
    heads = [shapes.square_round(analysis.on_white, box, FACE_SIZE) for box in analysis.face_boxes()]
    heads = [np.rot90(head, analysis.turns) for head in heads]
    answer = {"numbers": list(range(1, len(heads) + 1)), "automatic": synthesis.people(analysis).shown[0]}
    return Made(*encoding.to_display(np.hstack(heads)), answer)


def _boxes(analysis: Analysis, arguments: Arguments) -> Made:
    try:
        return Made(answer=analysis.face_boxes())
    except synthesis.NoFaceError:
        return Made(answer=[])


def _thumbnail(analysis: Analysis, arguments: Arguments) -> Made:
    return Made(encoding.to_webp(synthesis.draw(analysis, **arguments, quick=True)), ".webp")


def _variants(analysis: Analysis, arguments: Arguments) -> Made:
    return Made(
        answer={
            "traits": synthesis.traits(analysis, **arguments),
            "variants": synthesis.variants(analysis, **arguments),
        }
    )


def _redrawing(analysis: Analysis, arguments: Arguments) -> Made:
    picture = synthesis.draw(analysis, **arguments)
    return Made(encoding.to_png(picture), ".png", synthesis.heads(analysis, **arguments))


def _file(analysis: Analysis, arguments: Arguments) -> Made:
    return Made(make_file(analysis, **arguments), arguments["output"].suffix)


def _animation(analysis: Analysis, arguments: Arguments) -> Made:
    frames = synthesis.animate(analysis, **arguments)
    return Made(encoding.to_gif(frames, [HOLD_MS[0], *[FRAME_MS] * (len(frames) - 2), HOLD_MS[1]]), ".gif")


def _explanation(analysis: Analysis, arguments: Arguments) -> Made:
    """A strip of the examples, and where each one's patch or part lies. Names may be sitters', and stay out."""
    x, y = arguments.pop("point")
    influences = synthesis.explain(analysis, (x / 100, y / 100), **arguments)
    chief = [each for each in influences[:MOST_INFLUENCES] if each.share >= influences[0].share * LEAST_SHARE]
    if not chief:
        return Made(answer=[])
    strip = np.hstack([shapes.stretched(each.picture, EXAMPLE_SIZE, EXAMPLE_SIZE) for each in chief])
    answer = [
        {
            "box": list(map(float, each.box)),
            "share": float(each.share),
            "weights": list(map(float, each.weights or ())),
            "part": each.part,
        }
        for each in chief
    ]
    return Made(*encoding.to_display(strip), answer)


MAKERS: dict[RenditionKind, Callable[[Analysis, Arguments], Made]] = {
    RenditionKind.BEFORE: _before,
    RenditionKind.FACES: _faces,
    RenditionKind.BOXES: _boxes,
    RenditionKind.THUMBNAIL: _thumbnail,
    RenditionKind.VARIANTS: _variants,
    RenditionKind.REDRAWING: _redrawing,
    RenditionKind.FILE: _file,
    RenditionKind.ANIMATION: _animation,
    RenditionKind.EXPLANATION: _explanation,
}
