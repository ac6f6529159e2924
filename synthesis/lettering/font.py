"""The bundled font, and which text it can set."""

import unicodedata
from functools import cache
from pathlib import Path

from synthesis.errors import OptionError

FONT_FILE = Path(__file__).parent / "PlaypenSans-ExtraBold.ttf"
MOST_NAMED = 8
FIRST_EMOJI = 0x2600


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
        return frozenset(filter(_is_sound, map(chr, font.getBestCmap())))


def _is_sound(character: str) -> bool:
    """An accent that is not composed would land beside its letter, and the font has doodles in place of emoji."""
    category = unicodedata.category(character)
    is_emoji = category == "So" and ord(character) >= FIRST_EMOJI
    return character.isprintable() and not is_emoji and not category.startswith("M")


def _named(character: str) -> str:
    code = f"U+{ord(character):04X}"
    return f"“{character}” ({code})" if character.isprintable() else code
