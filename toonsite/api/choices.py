"""From a request's fields to options that the site offers. What no photo could be drawn with is refused at once."""

from collections.abc import Collection
from dataclasses import replace

from synthesis import OptionError, Options
from synthesis.options import TRACED
from synthesis.stickers import DEFAULT_STYLE, sticker_options
from toonsite.api.fields import Fields
from toonsite.api.option_fields import OPTIONS, OUTPUT
from toonsite.outputs.output import Output
from toonsite.studio.catalogue import Catalogue
from toonsite.studio.downloads import NOT_FLAT, offers_vector


def options_in(fields: Fields, catalogue: Catalogue, default_style: str = Options.style) -> Options:
    """The engine also opens paths, so each name must be a published one."""
    given = fields.given(OPTIONS)
    published: dict[str, Collection[str]] = {
        "style": catalogue.style_titles,
        "artist": catalogue.artists,
        "shapes": [TRACED, *catalogue.shapes],
    }
    for name in published.keys() & given.keys():
        _check_choice(name, given[name], published[name])
    given.setdefault("style", _or_first(default_style, catalogue.styles))
    options = Options(**given)
    if options.caricature:
        options = replace(options, artist=_or_first(options.artist, catalogue.artists))
        _check_choice("artist", options.artist, catalogue.artists)
    elif options.variant or options.traits:
        raise OptionError(f"{'variant' if options.variant else 'traits'} needs a strength; add caricature=1")
    _check_style(options, catalogue)
    return options


def pack_options_in(fields: Fields, catalogue: Catalogue) -> Options:
    options = sticker_options(options_in(fields, catalogue, DEFAULT_STYLE))
    if not catalogue.is_drafted(options.style):
        raise OptionError(f"the style {options.style} works on the photo's pixels, so it cannot make stickers")
    if options.shapes == TRACED:
        raise OptionError("traced shapes cannot make faces; leave them out")
    return options


def output_in(fields: Fields, options: Options, catalogue: Catalogue) -> Output:
    output = Output(**fields.given(OUTPUT))
    if output.format == "svg" and not offers_vector(options, catalogue):
        raise OptionError(f"{NOT_FLAT}; choose another format")
    return output


def _check_style(options: Options, catalogue: Catalogue) -> None:
    """The engine checks these too, but only once a worker has opened the style."""
    for name in ("shapes", "body", "expression"):
        if getattr(options, name) and not catalogue.is_drafted(options.style):
            raise OptionError(f"the style {options.style} works on the photo's pixels, so it takes no {name}")
    if options.expression:
        _check_choice("expression, in this style and shapes,", options.expression, catalogue.expressions_of(options))
    if options.backdrop:
        _check_choice("backdrop, in this style,", options.backdrop, catalogue.backdrops_of(options.style))


def _check_choice(name: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        allowed = f"one of {', '.join(choices)}" if choices else "left out, since there is none to choose"
        raise OptionError(f"{name} must be {allowed}, not {value!r}")


def _or_first(name: str, published: Collection[str]) -> str:
    return name if name in published else next(iter(published), name)
