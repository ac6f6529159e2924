"""Drawing a picture. Whatever the owner is waiting to see is shown before anything else is saved."""

from typing import Any

import synthesis
from synthesis import Image as Pixels
from synthesis import open_style
from toonsite.jobs.errors import JobError
from toonsite.studio.catalogue import PHOTO_STYLE, Catalogue
from toonsite.studio.downloads import offers_vector
from toonsite.studio.models import Drawing
from toonsite.studio.page_renditions import ready_preview
from toonsite.studio.progress import DETAILING
from toonsite.studio.requesting import supersede_earlier_drawings
from toonsite.studio.tasks.analyses import stored_analysis

QUICK_PREVIEW_SIZE = 512


def perform(drawing: Drawing) -> None:
    if drawing.photo_id is None:
        raise JobError("its photo has been deleted")
    catalogue, options = Catalogue(), drawing.engine_options
    arguments = catalogue.for_engine(options)
    # A new version may have gone live while it waited.
    drawing.record(
        cache_key=catalogue.cache_key(options),
        credits=catalogue.credits(options),
        partly_drawn=options.frame == "original" and _draws_only_faces(arguments),
    )
    try:
        with stored_analysis(drawing.photo_id) as analysis:
            cartoon = _preview_and_draw(drawing, analysis, arguments, catalogue)
            drawing.show("display", cartoon)
            # A portrait leaves nobody out for want of room, and need not wait while every face is found.
            left_out = synthesis.people(analysis, **arguments).left_out if options.shows_everyone else []
            drawing.record(heads=synthesis.heads(analysis, **arguments), people_left_out=len(left_out))
    except (synthesis.NoFaceError, synthesis.ProfileError) as error:
        drawing.fail(str(error), refused=options.face is None)
    else:
        drawing.store(cartoon)
        supersede_earlier_drawings(drawing)


def _preview_and_draw(
    drawing: Drawing, analysis: synthesis.Analysis, arguments: dict[str, Any], catalogue: Catalogue
) -> Pixels:
    # A quick preview would only delay a photo's first drawing, and these styles have no quicker way to draw.
    is_untextured = drawing.style_name == PHOTO_STYLE or offers_vector(drawing.engine_options, catalogue)
    if not analysis.finding_count or is_untextured or _draws_only_faces(arguments):
        return synthesis.draw(analysis, **arguments, on_stage=drawing.report)
    if not ready_preview(drawing, catalogue):
        small: dict[str, Any] = arguments | {"size": QUICK_PREVIEW_SIZE}
        drawing.show("quick_preview", synthesis.draw(analysis, **small, quick=True, on_stage=drawing.report))
    return synthesis.draw(analysis, **arguments, on_stage=lambda _: drawing.report(DETAILING))


def _draws_only_faces(arguments: dict[str, Any]) -> bool:
    """Whether the style draws only a window round each face."""
    return open_style(arguments["style"]).draws_only_faces
