"""The styles and artists that users can choose now. The rest of the site needs nothing else from curation."""

from dataclasses import dataclass
from functools import cached_property

from django.templatetags.static import static
from django.urls import reverse

from synthesis import STYLE_CREDITS, backdrop_names
from toonsite.curation import starters
from toonsite.curation.credits import ShownCredit, credits_of
from toonsite.curation.methods import CARTOON, DETAILED, RIGGED
from toonsite.curation.models import Collection, Kind, Version
from toonsite.curation.version_cache import engine_name


@dataclass(frozen=True)
class Entry:
    slug: str
    title: str
    version: Version

    @property
    def key(self) -> str:
        """32 characters that change whenever the same options would give another picture."""
        version = self.version
        return starters.starter_key(version.collection.kind, version.starter) if version.starter else version.id.hex

    @property
    def preview_url(self) -> str:
        """Empty for a starter artist."""
        if self.version.starter:
            is_style = self.version.collection.kind == Kind.STYLE
            return static(f"studio/styles/{self.version.starter}.webp") if is_style else ""
        return reverse("curation:preview", args=[self.version.id])

    @property
    def shows_examples(self) -> bool:
        """Whether "How was this drawn?" may show users the examples."""
        return self.version.shows_examples

    @property
    def is_drafted(self) -> bool:
        """Whether the style paints a draft, which corrections and shapes can alter. The others work from pixels."""
        return bool(self.version.starter) or self.version.method in (DETAILED, CARTOON, RIGGED)

    @property
    def is_designed(self) -> bool:
        """Whether the style learned from no examples."""
        return self.version.method == RIGGED or self.version.starter in starters.designed_styles()

    @property
    def is_cartoonists(self) -> bool:
        """Whether the style draws with parts that were cut from a cartoonist's drawings."""
        return self.version.method == CARTOON or self.version.starter in STYLE_CREDITS

    @property
    def has_own_shapes(self) -> bool:
        """Other styles can borrow them."""
        return self.is_designed or self.is_cartoonists

    @cached_property
    def credits(self) -> list[ShownCredit]:
        return credits_of(self.version)

    @property
    def backdrops(self) -> list[str]:
        """The default first. Empty if the style has only one."""
        return backdrop_names(self.version.starter)

    def engine_name(self) -> str:
        """For the engine's `style` or `artist`. Only a worker calls this, since it may fetch the file."""
        return engine_name(self.version)


def styles() -> list[Entry]:
    """In the curators' order. The first is the default, and there is always one."""
    # A purge can take the last one away. The first starter then stands in.
    return entries(Kind.STYLE) or [_starter_entry(Kind.STYLE, starters.starter_names(Kind.STYLE)[0])]


def artists() -> list[Entry]:
    """In the curators' order. There may be none."""
    return entries(Kind.ARTIST)


def style(slug: str) -> Entry | None:
    return next((entry for entry in styles() if entry.slug == slug), None)


def artist(slug: str) -> Entry | None:
    return next((entry for entry in artists() if entry.slug == slug), None)


def entries(kind: str) -> list[Entry]:
    rows = Collection.objects.filter(kind=kind).select_related("live__collection")
    published = [Entry(row.slug, row.title, row.live) for row in rows if row.live]
    return published + [_starter_entry(kind, name) for name in starters.without_rows(kind)]


def _starter_entry(kind: str, name: str) -> Entry:
    version = Version(collection=Collection(kind=kind), starter=name, shows_examples=True)
    return Entry(name, starters.starter_title(name), version)
