"""The bundled font, and which text it can set."""

import unicodedata
from functools import cache
from pathlib import Path

from synthesis.errors import OptionError

FONT_FILE = Path(__file__).parent / "PlaypenSans-ExtraBold.ttf"
MOST_NAMED = 8


def settable(text: str, what: str) -> str:
    """The text on one line, with its accents composed. `what` names it in a refusal, as in "the caption"."""
    if not isinstance(text, str):
        raise OptionError(f"{what} must be text, not {text!r}")
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    if missing := [each for each in dict.fromkeys(text) if each not in _characters()]:
        named = ", ".join(map(_named, missing[:MOST_NAMED]))
        more = f" and {len(missing) - MOST_NAMED} more" if len(missing) > MOST_NAMED else ""
        raise OptionError(f"{what} has {named}{more}, which the font cannot set; it has Latin, Greek and Cyrillic")
    return text


@cache
def _characters() -> frozenset[str]:
    from fontTools.ttLib import TTFont  # Most commands set no text.

    with TTFont(FONT_FILE, lazy=True) as font:
        return frozenset(each for each in map(chr, font.getBestCmap()) if each.isprintable())


def _named(character: str) -> str:
    code = f"U+{ord(character):04X}"
    return f"“{character}” ({code})" if character.isprintable() else code
