"""From a photo to a finished file."""

from dataclasses import asdict, replace
from typing import Any

import synthesis
from synthesis import Options
from toonsite.outputs.output import Output
from toonsite.outputs.rasters import raster_file


def make_file(photo: "synthesis.Image | synthesis.Analysis", output: Output, **choices: Any) -> bytes:
    """Draw a photo as this kind of file. `choices` are those of `synthesis.draw`."""
    analysis = photo if isinstance(photo, synthesis.Analysis) else synthesis.Analysis(photo)
    on_stage = choices.pop("on_stage", lambda stage: None)
    options = Options(**choices)
    is_alone = output.shape == "avatar" and len(synthesis.heads(analysis, **asdict(options))) == 1
    choices = asdict(reshaped(options, output.shape, is_alone))
    heads = synthesis.heads(analysis, **choices) if output.shape == "avatar" else []
    return raster_file(synthesis.draw(analysis, on_stage=on_stage, **choices), output, options.size, heads)


def reshaped(options: Options, shape: str, is_alone: bool) -> Options:
    """The drawing from which a shape is cut. `is_alone` says that the options show one head."""
    if shape == "sticker":
        return options.cut_out()
    # A lone head in a whole photo has too few pixels, so it is drawn closer, against the same background.
    if shape == "avatar" and options.frame == "original" and is_alone and not options.is_framed_by_hand:
        return replace(options, frame="portrait", background=options.background or "photo")
    return options
