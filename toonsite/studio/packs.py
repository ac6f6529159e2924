"""Asking for a sticker pack, and for other words on it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.db import transaction

from synthesis import OptionError, Options
from synthesis.stickers import DEFAULT_STYLE, MOST_LETTERS, STICKERS, sticker_options, sticker_words
from toonsite.jobs.models import Status
from toonsite.photos.models import Photo
from toonsite.studio.catalogue import Catalogue, as_stored
from toonsite.studio.correcting import corrected
from toonsite.studio.models import Drawing, Pack
from toonsite.studio.requesting import lock_photo, requester_of


def pack_options(drawing: Drawing, catalogue: Catalogue) -> Options | None:
    """For its person, or the largest face of its group. None if neither its style nor the usual one can make a pack."""
    options = drawing.engine_options
    options = replace(options, face=None if options.face == "all" else options.face, expression=None)
    if not catalogue.is_drafted(options.style):
        options = replace(options, style=DEFAULT_STYLE, colours=None)
    return sticker_options(options) if catalogue.offers(options) else None


@transaction.atomic
def request_pack(photo: Photo, options: Options, catalogue: Catalogue) -> Pack:
    """Queue a pack, or return the one that the photo already has, with whatever words it has been given."""
    lock_photo(photo)
    options = corrected(options, photo.corrections.all())
    cache_key = catalogue.cache_key(options)
    if pack := photo.packs.filter(cache_key=cache_key).first():
        return redraw_pack(pack, {})
    title = catalogue.style_titles[options.style]
    pack = Pack(photo=photo, options=as_stored(options), style_title=title, cache_key=cache_key, **photo.ownership)
    pack.enqueue(requester_of(photo))
    return pack


@transaction.atomic
def redraw_pack(pack: Pack, changes: Mapping[str, str]) -> Pack:
    """With these words changed. It keeps its address, and its files until the new ones are ready."""
    pack = Pack.objects.select_for_update().filter(id=pack.id).first() or pack
    words = unusual_words(pack.words | dict(changes))
    if pack.photo and (words != pack.words or pack.status == Status.FAILED):
        # A worker that has it now finds its attempt outdated, and stops.
        pack.attempts = pack.attempts if pack.is_pending else 0
        pack.words, pack.status, pack.failure, pack.stage = words, Status.QUEUED, "", ""
        pack.enqueue(requester_of(pack.photo))
    return pack


@transaction.atomic
def delete_pack(pack: Pack) -> None:
    """Atomic, so that no worker can add a file meanwhile."""
    Pack.objects.filter(id=pack.id).delete()


def unusual_words(words: Mapping[str, str]) -> dict[str, str]:
    """Those that a pack stores."""
    usual = sticker_words({})
    return {name: text for name, text in words.items() if text != usual.get(name)}


class WordsForm(forms.Form):
    """Each field also sends what it first held, so that an old tab cannot undo what was changed in another."""

    def __init__(self, pack: Pack, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data, initial=sticker_words(pack.words))
        for name, recipe in STICKERS.items():
            hints = {"maxlength": MOST_LETTERS, "placeholder": "No words", "autocomplete": "off"}
            widget = forms.TextInput(hints)
            self.fields[name] = forms.CharField(
                label=recipe.title, required=False, show_hidden_initial=True, widget=widget
            )

    def clean(self) -> dict[str, Any]:
        self.changes: dict[str, str] = {}
        for name in {*self.changed_data} & {*self.data} & {*self.cleaned_data}:
            try:
                self.changes[name] = sticker_words({name: self.cleaned_data[name]})[name]
            except OptionError as error:
                self.add_error(name, f"{str(error)[0].upper()}{str(error)[1:]}.")
        return self.cleaned_data
