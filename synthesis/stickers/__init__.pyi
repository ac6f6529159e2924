from .catalogue import DEFAULT_STYLE, MOST_LETTERS, STICKERS, sticker_options, sticker_words
from .pack import Sticker, check_stickers, draw_stickers

__all__ = [
    "DEFAULT_STYLE",
    "MOST_LETTERS",
    "STICKERS",
    "Sticker",
    "check_stickers",
    "draw_stickers",
    "sticker_options",
    "sticker_words",
]
