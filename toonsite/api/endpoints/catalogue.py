from typing import Any

from django.http import HttpRequest

from synthesis import Options
from synthesis.options import BODIES, EXPRESSIONS
from toonsite.api.answers import Choice, Credit, Items, Style
from toonsite.api.routing import endpoint
from toonsite.studio.catalogue import Catalogue
from toonsite.studio.downloads import offers_vector
from toonsite.studio.forms import BODY_LABELS, in_words


@endpoint("GET styles", "List the styles", Items[Style])
def styles(request: HttpRequest) -> dict[str, Any]:
    """In the site's order. The last, photo, leaves the photograph as it is, for a caricature."""
    catalogue = Catalogue()
    return {"items": [_style(name, catalogue) for name in catalogue.style_titles]}


@endpoint("GET artists", "List the caricature artists", Items[Choice])
def artists(request: HttpRequest) -> dict[str, Any]:
    return {"items": [Choice(name=name, title=entry.title) for name, entry in Catalogue().artists.items()]}


@endpoint("GET expressions", "List the expressions", Items[Choice])
def expressions(request: HttpRequest) -> dict[str, Any]:
    return {"items": [Choice(name=name, title=in_words(name)) for name in EXPRESSIONS]}


@endpoint("GET bodies", "List the small bodies", Items[Choice])
def bodies(request: HttpRequest) -> dict[str, Any]:
    return {"items": [Choice(name=name, title=BODY_LABELS.get(name, in_words(name))) for name in BODIES]}


def _style(name: str, catalogue: Catalogue) -> Style:
    options = Options(name)
    return Style(
        name=name,
        title=catalogue.style_titles[name],
        expressions=list(catalogue.expressions_of(options)),
        backdrops=catalogue.backdrops_of(name),
        is_drafted=catalogue.is_drafted(name),
        lends_shapes=name in catalogue.shapes,
        is_flat=offers_vector(options, catalogue),
        credits=[Credit(**credit) for credit in catalogue.credits(options)],
    )
