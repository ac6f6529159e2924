"""Drawing for a `Call`. Its analysis is neither saved nor left in memory."""

import gc

import numpy as np

from synthesis import Options
from toonsite.api.models import CALLS_FOLDER, Call
from toonsite.outputs import Output, make_file
from toonsite.photos.decoding import read_photo
from toonsite.photos.storing import store
from toonsite.studio.catalogue import Catalogue


def perform(call: Call) -> None:
    try:
        call.finish(file=store(f"{CALLS_FOLDER}/{call.id}.result", _draw(call)))
    finally:
        gc.collect()  # The engine's stages refer to each other, and so would hold the photo until some later job.


def _draw(call: Call) -> bytes:
    catalogue, options = Catalogue(), Options(**call.options)
    with call.pixels.open("rb") as file:
        if call.pixels_shape:
            pixels = np.empty(call.pixels_shape, np.uint8)
            file.readinto(pixels.data.cast("B"))
        else:
            pixels = read_photo(file)
    arguments, credits = catalogue.for_engine(options), catalogue.credits(options)
    return make_file(pixels, Output(**call.output), credits=credits, on_stage=call.report, **arguments)
