"""Sticker packs: asking for one, its page and its files."""

import threading
from functools import lru_cache
from pathlib import PurePath
from typing import IO, Any, NamedTuple
from uuid import UUID
from zipfile import ZipFile

from django.contrib import messages
from django.forms import BoundField
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from toonsite.accounts.guests import may_draw
from toonsite.core.paging import page_of
from toonsite.photos.serving import CONTENT_TYPES
from toonsite.studio.access import own_drawing, own_pack
from toonsite.studio.catalogue import Catalogue
from toonsite.studio.limits import admit
from toonsite.studio.models import Pack
from toonsite.studio.packs import WordsForm, delete_pack, pack_options, redraw_pack, request_pack
from toonsite.studio.progress import progress_of

LOG_IN = "this site now draws only for people who log in."
PACKS_IN_MEMORY = 4


class Tile(NamedTuple):
    words: BoundField
    still: str
    loop: str


@require_safe
def my_packs(request: HttpRequest) -> HttpResponse:
    page = page_of(request, Pack.objects.visible_to(request), "requested_at", "id")
    return render(request, "studio/my_packs.html", {"page": page})


@require_POST
def make(request: HttpRequest, drawing_id: UUID) -> HttpResponse:
    drawing, catalogue = own_drawing(request, drawing_id), Catalogue()
    if not may_draw(request):
        return _refusal(request, LOG_IN)
    if not drawing.photo:
        return _refusal(request, "stickers are drawn from the photo, which has been deleted.")
    if not (options := pack_options(drawing, catalogue)):
        return _refusal(request, "this style cannot make stickers; choose another.")
    admit(request)
    return redirect("pack", request_pack(drawing.photo, options, catalogue).id)


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, pack_id: UUID) -> HttpResponse:
    pack = own_pack(request, pack_id)
    form = WordsForm(pack, request.POST if request.method == "POST" else None)
    if form.is_valid():
        if not may_draw(request):
            return _refusal(request, LOG_IN)
        if not pack.photo_id or not Catalogue().offers(pack.engine_options):
            return _refusal(request, "these stickers can no longer be changed, since their photo or style has gone.")
        admit(request)
        return redirect("pack", redraw_pack(pack, form.changes).id)
    tiles = [
        Tile(field, f"{field.name}.webp", loop if (loop := f"{field.name}-loop.webp") in pack.contents else "")
        for field in form
        if f"{field.name}.webp" in pack.contents
    ]
    context: dict[str, Any] = {
        "pack": pack,
        "form": form,
        "tiles": tiles,
        "status": pack.is_pending and progress_of(pack),
    }
    return render(request, "studio/pack.html", context, status=400 if form.errors else 200)


@require_safe
def progress(request: HttpRequest, pack_id: UUID) -> HttpResponse:
    pack = own_pack(request, pack_id)
    return HttpResponse(progress_of(pack)) if pack.is_pending else HttpResponse(headers={"HX-Refresh": "true"})


@require_safe
def download(request: HttpRequest, pack_id: UUID) -> FileResponse:
    content = _opened(own_pack(request, pack_id))
    return FileResponse(content, content_type="application/zip", as_attachment=True, filename="Stickers.zip")


@require_safe
def sticker(request: HttpRequest, pack_id: UUID, name: str) -> HttpResponse:
    pack, suffix = own_pack(request, pack_id), PurePath(name).suffix
    if name not in pack.contents or suffix not in CONTENT_TYPES:
        raise Http404
    reading, files = _place_for(pack.file.name)
    with reading:
        if not files:
            with _opened(pack) as file, ZipFile(file) as archive:
                files |= {each: archive.read(each) for each in archive.namelist()}
    return HttpResponse(files[name], CONTENT_TYPES[suffix])


@require_POST
def delete(request: HttpRequest, pack_id: UUID) -> HttpResponse:
    delete_pack(own_pack(request, pack_id))
    messages.success(request, "The stickers have been deleted.")
    return redirect("my-packs")


@lru_cache(maxsize=PACKS_IN_MEMORY)
def _place_for(_zip_name: str) -> tuple[threading.Lock, dict[str, bytes]]:
    """A page asks for all its stickers at once, and from a bucket each would fetch the whole ZIP. No ZIP is changed."""
    return threading.Lock(), {}


def _opened(pack: Pack) -> IO[bytes]:
    if not pack.file.name:
        raise Http404
    try:
        return pack.file.storage.open(pack.file.name)
    except FileNotFoundError:  # Since its row was read, it has been deleted or drawn with new words.
        return _opened(get_object_or_404(Pack.objects.exclude(file=pack.file.name), id=pack.id))


def _refusal(request: HttpRequest, problem: str) -> HttpResponse:
    return render(request, "400.html", {"problem": problem}, status=400)
