"""Options that name a style, its shapes and an artist by slug, and what those slugs stand for now."""

import hashlib
import json
from dataclasses import asdict
from functools import cached_property
from typing import Any

from synthesis import Options
from synthesis.options import EXPRESSIONS, TRACED, TRACED_EXPRESSIONS
from toonsite.curation.catalogue import Entry, artists, styles
from toonsite.curation.credits import ShownCredit
from toonsite.jobs.errors import JobError

PHOTO_STYLE = "photo"
DEFAULTS = asdict(Options())


def as_stored(options: Options) -> dict[str, Any]:
    """The style, and whatever else is not a default."""
    stored = {"style": options.style} | {name: each for name, each in vars(options).items() if each != DEFAULTS[name]}
    if options.corrections_by_face:
        stored["corrections_by_face"] = tuple((face, asdict(each)) for face, each in options.corrections_by_face)
    return stored


class Catalogue:
    """The live styles and artists, read once for a request or a job."""

    @cached_property
    def styles(self) -> dict[str, Entry]:
        return {entry.slug: entry for entry in styles()}

    @cached_property
    def artists(self) -> dict[str, Entry]:
        return {entry.slug: entry for entry in artists()}

    @cached_property
    def shapes(self) -> dict[str, Entry]:
        """The styles whose shapes another can take."""
        return {slug: entry for slug, entry in self.styles.items() if entry.has_own_shapes}

    @cached_property
    def style_titles(self) -> dict[str, str]:
        return {slug: entry.title for slug, entry in self.styles.items()} | {PHOTO_STYLE: "Photo"}

    def is_drafted(self, style: str) -> bool:
        return style in self.styles and self.styles[style].is_drafted

    def is_designed(self, style: str) -> bool:
        return style in self.styles and self.styles[style].is_designed

    def is_cartoonists(self, style: str) -> bool:
        return style in self.styles and self.styles[style].is_cartoonists

    def takes_shapes(self, style: str) -> bool:
        return self.is_drafted(style) and style not in self.shapes

    def expressions_of(self, options: Options) -> tuple[str, ...]:
        """Those that the options' style and shapes can show."""
        if not self.is_drafted(options.style):
            return ()
        is_traced = options.shapes == TRACED or not (options.shapes or options.style in self.shapes)
        return TRACED_EXPRESSIONS if is_traced else EXPRESSIONS

    def backdrops_of(self, style: str) -> list[str]:
        return self.styles[style].backdrops if style in self.styles else []

    def cache_key(self, options: Options, *more: object) -> str:
        """Equal for equal options, until a new version of their style, shapes or artist goes live."""
        versions = [entry and entry.key for entry in self._entries(options).values()]
        # Caricatures that were drawn when `blend` was the default have the same options, and are other pictures.
        more = (*more, options.method) if options.pushes_traits else more
        return hashlib.sha256(json.dumps([as_stored(options), versions, more]).encode()).hexdigest()

    def credits(self, options: Options) -> list[ShownCredit]:
        return [credit for entry in self._entries(options).values() if entry for credit in entry.credits]

    def offers(self, options: Options) -> bool:
        return all(self._entries(options).values())

    def for_engine(self, options: Options) -> dict[str, Any]:
        """The arguments of `synthesis.draw`. Only a worker calls this."""
        arguments = asdict(options)
        for kind, entry in self._entries(options).items():
            if entry is None:
                raise JobError(f"this {'style' if kind == 'shapes' else kind} is no longer offered; choose another")
            arguments[kind] = entry.engine_name()
        return arguments

    def _entries(self, options: Options) -> dict[str, Entry | None]:
        style = {} if options.style == PHOTO_STYLE else {"style": self.styles.get(options.style)}
        shapes = {"shapes": self.shapes.get(options.shapes)} if options.shapes and options.shapes != TRACED else {}
        return style | shapes | ({"artist": self.artists.get(options.artist)} if options.caricature else {})
