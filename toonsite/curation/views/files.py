"""Stored pictures."""

from uuid import UUID

from django.db.models import Q
from django.http import FileResponse, HttpRequest
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from toonsite.curation.models import Example, Picture, Trial, Version
from toonsite.photos.serving import picture_response


@require_safe
def preview(request: HttpRequest, version_id: UUID) -> FileResponse:
    """The one public address: the sample photo in a live version."""
    return picture_response(get_object_or_404(Version, id=version_id, collection__live=version_id).preview)


@require_safe
def sample(request: HttpRequest, version_id: UUID) -> FileResponse:
    return picture_response(get_object_or_404(Version, id=version_id).preview)


@require_safe
def picture(request: HttpRequest, picture_id: UUID, field: str) -> FileResponse:
    return picture_response(getattr(get_object_or_404(Picture.objects.only(field), id=picture_id), field))


@require_safe
def checked(request: HttpRequest, example_id: int, field: str) -> FileResponse:
    """One that an example's check made."""
    return picture_response(getattr(get_object_or_404(Example, id=example_id), field))


@require_safe
def trial(request: HttpRequest, trial_id: UUID, field: str) -> FileResponse:
    """A curator's test photo is for that curator alone."""
    visible = Trial.objects.filter(Q(curator=None) | Q(curator=request.user.pk))
    return picture_response(getattr(get_object_or_404(visible, id=trial_id), field))
