"""The styles and artists that come with the package. They get rows only once a curator looks at them."""

import hashlib
from functools import cache
from pathlib import Path

from django.db import transaction
from django.utils import timezone

from synthesis import STYLE_CREDITS, artist_names, find_artist, find_style, shapes_names, style_names
from synthesis.options import TRACED
from toonsite.curation.models import Action, Collection, Kind, Origin, Task

TITLES = {"autotoon": "AutoToon"}


def starter_names(kind: str) -> list[str]:
    """In a new site's order."""
    return list(dict.fromkeys(with_own_shapes() + style_names())) if kind == Kind.STYLE else artist_names()


def with_own_shapes() -> list[str]:
    """The styles that redraw the face. They have no examples that could be made again."""
    return [name for name in shapes_names() if name != TRACED]


def designed_styles() -> list[str]:
    """Those of them that learned from no illustrator."""
    return [name for name in with_own_shapes() if name not in STYLE_CREDITS]


def starter_file(kind: str, name: str) -> Path:
    return find_style(name) if kind == Kind.STYLE else find_artist(name)


@cache
def starter_key(kind: str, name: str) -> str:
    """Changes when an upgrade brings a new file."""
    return hashlib.sha256(starter_file(kind, name).read_bytes()).hexdigest()[:32]


def starter_title(name: str) -> str:
    return TITLES.get(name, name.capitalize())


def without_rows(kind: str) -> list[str]:
    # A starter has another slug if a curator's style had taken its own.
    rows = Collection.objects.filter(kind=kind).values_list("slug", "is_starter", "versions__starter")
    known = {name for slug, is_starter, starter in rows for name in (slug, is_starter and starter)}
    return [name for name in starter_names(kind) if name not in known]


def create_starter_rows() -> None:
    for kind in Kind:
        for name in without_rows(kind):
            _create_rows(kind, name)


def request_starter_examples(collection: Collection, curator_id: int | None) -> None:
    if collection.awaited_starter and not collection.tasks.filter(action=Action.MAKE_STARTER).unfinished().exists():
        Task.start(Action.MAKE_STARTER, collection, curator_id)


@transaction.atomic
def _create_rows(kind: str, name: str) -> None:
    last = Collection.objects.filter(kind=kind).last()
    defaults = {
        "title": starter_title(name),
        "position": last.position + 1 if last else 0,
        "is_starter": True,
        "awaited_starter": "" if name in with_own_shapes() else name,
        "last_number": 1,
        "history": [1],
    }
    collection, is_new = Collection.objects.get_or_create(kind=kind, slug=name, defaults=defaults)
    if is_new:
        collection.live = collection.versions.create(
            number=1, origin=Origin.STARTER, starter=name, confirmed_at=timezone.now(), shows_examples=True
        )
        collection.save()
