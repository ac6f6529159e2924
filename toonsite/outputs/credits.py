"""The credit that goes with files in an illustrator's hand."""

import re
from collections.abc import Mapping, Sequence

from synthesis import STYLE_CREDITS, OptionError, Options, settable

# Each has the fields of a `synthesis.Credit`.
Credits = Sequence[Mapping[str, str]]
FREE_OF_TERMS = re.compile(r"\bCC[ -]?0\b|public domain", re.IGNORECASE)
LONGEST = 600
CREDITS_FILE = "CREDITS.txt"


def starter_credits(options: Options) -> Credits:
    names = dict.fromkeys([options.style, options.shapes or options.style])
    return [STYLE_CREDITS[name]._asdict() for name in names if name in STYLE_CREDITS]


def credits_text(credits: Credits) -> str:
    """Empty if the style needs none."""
    lines = []
    for credit in credits:
        work = f"{credit['work']} ({credit['address']}) by" if credit["work"] else "the work of"
        licence = ", ".join(filter(None, [credit["licence"], credit.get("licence_address")]))
        lines.append(f"Adapted from {work} {credit['artist']}{f' ({licence})' if licence else ''}.\n")
    return "".join(lines)


def required_credit(credits: Credits) -> str:
    """One line, in the characters that the font has. A curator's words are no reason to refuse a user's file."""
    text = credits_text([credit for credit in credits if not FREE_OF_TERMS.search(credit["licence"])])
    return " ".join("".join(map(_or_mark, word)) for word in text.split())[:LONGEST]


def _or_mark(character: str) -> str:
    try:
        return settable(character, "the credit")
    except OptionError:
        return "?"
