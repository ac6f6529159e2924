"""Finding a visitor's own things. Anyone else's look as if they did not exist."""

from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from toonsite.photos.models import Photo
from toonsite.studio.models import Drawing, Pack, Rendition


def own_photo(request: HttpRequest, photo_id: UUID) -> Photo:
    return get_object_or_404(Photo.objects.visible_to(request), id=photo_id)


def own_drawing(request: HttpRequest, drawing_id: UUID) -> Drawing:
    return get_object_or_404(Drawing.objects.visible_to(request).select_related("photo"), id=drawing_id)


def own_pack(request: HttpRequest, pack_id: UUID) -> Pack:
    return get_object_or_404(Pack.objects.visible_to(request), id=pack_id)


def own_rendition(request: HttpRequest, rendition_id: UUID) -> Rendition:
    rendition = get_object_or_404(Rendition, id=rendition_id)
    own_photo(request, rendition.photo_id)
    return rendition
