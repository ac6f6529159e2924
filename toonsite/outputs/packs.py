"""The files of a sticker pack."""

from collections.abc import Iterator
from typing import Any

import synthesis
from synthesis.stickers import DEFAULT_STYLE
from toonsite.outputs.credits import CREDITS_FILE, Credits, credits_text, starter_credits
from toonsite.photos import sticker_files

EMOJI_SIDE, TRAY_SIDE = 128, 96
TRAY_STICKER = "smile"


def make_pack(
    photo: "synthesis.Image | synthesis.Analysis",
    style: str = DEFAULT_STYLE,
    *,
    credits: Credits | None = None,
    **choices: Any,
) -> Iterator[tuple[str, bytes]]:
    """Each file's name and content. `choices` are those of `synthesis.draw_stickers`.

    A starter style knows its own `credits`.
    """
    for sticker in synthesis.draw_stickers(photo, style, **choices):
        yield f"{sticker.name}.webp", sticker_files.still(sticker.picture)
        yield f"{sticker.name}-{EMOJI_SIDE}.png", sticker_files.small(sticker.picture, EMOJI_SIDE)
        if sticker.loop:
            yield f"{sticker.name}-loop.webp", sticker_files.loop(sticker.loop)
        if sticker.name == TRAY_STICKER:
            yield "tray.png", sticker_files.small(sticker.picture, TRAY_SIDE)
    if credits is None:
        credits = starter_credits(synthesis.Options(style, shapes=choices.get("shapes")))
    if credits:
        yield CREDITS_FILE, credits_text(credits).encode()
