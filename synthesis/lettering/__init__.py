"""The font of captions and stickers' words. The web process checks forms with it, so it must stay light."""

from synthesis.lettering.font import FONT_FILE, settable

__all__ = ["FONT_FILE", "settable"]
