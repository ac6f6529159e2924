"""What differs between a style and an artist, as far as the web process needs to know."""

from collections.abc import Mapping

from synthesis import (
    ARTIST_SUFFIX,
    LEAST_PAIRS,
    METHODS,
    STYLE_SUFFIX,
    ArtistSettings,
    Method,
    artist_settings,
    settings_for,
)
from toonsite.curation.models import Kind

SUFFIXES: dict[str, str] = {Kind.STYLE: STYLE_SUFFIX, Kind.ARTIST: ARTIST_SUFFIX}
LEAST_EXAMPLES: dict[str, int] = {Kind.STYLE: 1, Kind.ARTIST: LEAST_PAIRS}
PROTOTYPES = "prototypes"
ARTIST_METHOD = Method("Learns which features the artist exaggerates, in which faces, and how far.", ArtistSettings)


def methods_of(kind: str) -> Mapping[str, Method]:
    """The default first."""
    return METHODS if kind == Kind.STYLE else {PROTOTYPES: ARTIST_METHOD}


def check_settings(kind: str, method: str, settings: Mapping[str, str]) -> None:
    """Raises `OptionError`."""
    if kind == Kind.STYLE:
        settings_for(method, settings)
    else:
        artist_settings(settings)
