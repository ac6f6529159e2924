"""The styles that an event offers."""

from toonsite.booth.models import Event
from toonsite.curation.catalogue import Entry
from toonsite.studio.catalogue import Catalogue

MOST_STYLES = 6
USUAL = ("toon", "anime", "clay", "comic")


def suitable(catalogue: Catalogue) -> dict[str, Entry]:
    """The others work from the photo's pixels, and can leave some of them in the picture."""
    return {slug: entry for slug, entry in catalogue.styles.items() if entry.is_drafted}


def usual(catalogue: Catalogue) -> list[Entry]:
    styles = suitable(catalogue)
    return [styles[slug] for slug in USUAL if slug in styles] or list(styles.values())[: len(USUAL)]


def styles_of(event: Event, catalogue: Catalogue) -> list[Entry]:
    """If a curator retires all that the host chose, the party goes on with the usual ones."""
    styles = suitable(catalogue)
    return [styles[slug] for slug in event.styles if slug in styles] or usual(catalogue)
