"""Whose drawings a cartoon style was learned from. Its results hold their very marks, so users are told."""

import re

from synthesis import STYLE_CREDITS, Credit
from toonsite.curation.methods import CARTOON
from toonsite.curation.models import Kind, Version
from toonsite.curation.starters import starter_key

PUBLIC_DOMAIN = re.compile(r"\bCC[ -]?0\b", re.IGNORECASE)
CREATIVE_COMMONS = re.compile(r"\bCC[ -](BY(?:[ -]NC)?(?:[ -](?:SA|ND))?)[ -]([1-4]\.0|2\.5)\b", re.IGNORECASE)

# As a drawing keeps one: the fields of a `Credit`, and `licence_address`.
ShownCredit = dict[str, str]


def credits_of(version: Version) -> list[ShownCredit]:
    return [credit._asdict() | {"licence_address": licence_address(credit.licence)} for credit in _credits(version)]


def licence_address(licence: str) -> str:
    """Empty unless it names one of Creative Commons' licences, and its version."""
    if found := CREATIVE_COMMONS.search(licence):
        return f"https://creativecommons.org/licenses/{found[1].lower().replace(' ', '-')}/{found[2]}/"
    return "https://creativecommons.org/publicdomain/zero/1.0/" if PUBLIC_DOMAIN.search(licence) else ""


def _credits(version: Version) -> list[Credit]:
    if version.starter:
        return [STYLE_CREDITS[version.starter]] if version.starter in STYLE_CREDITS else []
    if version.method != CARTOON:
        return []
    # A starter's file may have been exported, and added to another style.
    for name, credit in STYLE_CREDITS.items():
        if version.digest.startswith(starter_key(Kind.STYLE, name)):
            return [credit]
    named = version.used_examples.exclude(source="").values_list("source", "licence")
    return [Credit(source, licence) for source, licence in dict.fromkeys(named)]
