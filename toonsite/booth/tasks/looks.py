"""Drawing a guest's photo in one style, framed and ready to print, so that choosing it takes no time."""

from dataclasses import replace
from typing import Any

import numpy as np

import synthesis
from synthesis import Analysis, Options
from synthesis import Image as Pixels
from toonsite.booth.framing import framed
from toonsite.booth.models import Look
from toonsite.booth.styles import suitable
from toonsite.jobs.errors import JobError
from toonsite.photos import encoding
from toonsite.photos.cards import SQUARE_ROOM, WIDE_ROOM
from toonsite.photos.storing import store
from toonsite.studio.catalogue import Catalogue
from toonsite.studio.tasks.analyses import stored_analysis

NO_FACE = "we could not find a face; come closer and look at the camera"
# A face that is smaller than this share of the largest is somebody walking past.
PASSER_BY = 0.3
# Shares of a square picture's height. People in a row leave its top empty, and that is cut off.
HEADROOM, WIDE_UP_TO = 0.06, 0.75


def perform(look: Look) -> None:
    visit, catalogue = look.visit, Catalogue()
    if look.style not in suitable(catalogue) or not visit.photo_id:
        raise JobError("this look is no longer offered")
    options = Options(look.style, SQUARE_ROOM[0], background="style")
    try:
        with stored_analysis(visit.photo_id) as analysis:
            passing = _passers_by(analysis)
            if len(analysis.faces) - len(passing) > 1:
                options = replace(options, face="all")
            sitters = _without(passing, analysis) if passing and options.face else analysis
            drawing = _draw(look, sitters, catalogue.for_engine(options))
    except (synthesis.NoFaceError, synthesis.ProfileError):
        raise JobError(NO_FACE) from None
    credits = catalogue.credits(options)
    files = {
        "card": (framed(drawing, visit.event, credits), ".jpg"),
        "drawing": encoding.to_display(drawing),
        "preview": (encoding.to_preview(drawing), ".webp"),
    }
    look.finish(
        **{part: store(f"drawings/{look.id}-{part}{suffix}", content) for part, (content, suffix) in files.items()},
        byte_count=sum(len(content) for content, _ in files.values()),
        is_wide=drawing.shape[1] > drawing.shape[0],
        credits=credits,
    )


def _passers_by(analysis: Analysis) -> list[list[float]]:
    """The boxes of their faces."""
    sizes = [face.size for face in analysis.faces_from_left]
    return [box for size, box in zip(sizes, analysis.face_boxes(), strict=True) if size < PASSER_BY * max(sizes)]


def _without(boxes: list[list[float]], analysis: Analysis) -> Analysis:
    """The engine draws one face or all of them, so these are painted out."""
    photo = analysis.picture.copy()
    for left, top, right, bottom in (np.array(boxes) * np.tile(photo.shape[1::-1], 2)).astype(int):
        if (face := photo[top:bottom, left:right]).size:
            face[:] = face.mean(axis=(0, 1))
    return Analysis(photo)


def _draw(look: Look, analysis: Analysis, arguments: dict[str, Any]) -> Pixels:
    share = _share_filled(analysis, arguments) if arguments["face"] else 1
    if share > WIDE_UP_TO:
        return synthesis.draw(analysis, **arguments, on_stage=look.report)
    width, height = WIDE_ROOM
    large: dict[str, Any] = arguments | {"size": min(width, round(height / share))}
    return synthesis.draw(analysis, **large, on_stage=look.report)[-height:]


def _share_filled(analysis: Analysis, arguments: dict[str, Any]) -> float:
    return float(1 + HEADROOM - np.vstack(synthesis.heads(analysis, **arguments))[:, 1].min())
