from typing import Any, Literal
from uuid import UUID

from django.db import transaction
from django.http import HttpRequest
from ninja import Status
from pydantic import Field

from synthesis import Options
from toonsite.api import answers
from toonsite.api.fields import Fields, photo_in
from toonsite.api.idempotency import Once
from toonsite.api.option_fields import PhotoFields
from toonsite.api.paging import PageFields, paged
from toonsite.api.routing import LIMITS, UPLOAD, WAITING, endpoint
from toonsite.api.waiting import finished_rendition
from toonsite.photos.models import Photo
from toonsite.photos.storing import discard
from toonsite.studio import deleting
from toonsite.studio.access import own_photo
from toonsite.studio.catalogue import PHOTO_STYLE, Catalogue
from toonsite.studio.limits import admit
from toonsite.studio.models import RenditionKind
from toonsite.studio.renditions import unsaved


class DeletionFields(Fields):
    drawings: Literal["keep", "delete"] = Field("keep", description="What becomes of its finished drawings and packs.")


@endpoint(
    "POST photos",
    "Upload a photo",
    answers.Photo,
    status=201,
    takes=PhotoFields,
    refuses=(*UPLOAD, *LIMITS, "key_reused", "not_found"),
)
def upload_photo(request: HttpRequest) -> Status[answers.Photo]:
    """It is kept, without its metadata, until you delete it."""
    once = Once(request, PhotoFields.of(request))
    return Status(201, answers.Photo.of(once.earlier(Photo) or _keep_photo(request, once), request))


@endpoint("GET photos", "List your photos", answers.Page[answers.Photo], takes=PageFields)
def photos(request: HttpRequest) -> dict[str, Any]:
    """Newest first, with those that you uploaded on the site."""
    return paged(request, Photo.objects.visible_to(request), "uploaded_at", answers.Photo.of)


@endpoint("GET photos/{uuid:photo_id}", "Get a photo's details", answers.Photo)
def photo(request: HttpRequest, photo_id: UUID) -> answers.Photo:
    return answers.Photo.of(own_photo(request, photo_id), request)


@endpoint("DELETE photos/{uuid:photo_id}", "Delete a photo", status=204, takes=DeletionFields)
def delete_photo(request: HttpRequest, photo_id: UUID) -> Status[None]:
    """Unfinished work always goes with it, and so does a drawing that shows the photograph itself."""
    deleting.delete_photo(own_photo(request, photo_id), DeletionFields.of(request).drawings == "keep")
    return Status(204, None)


@endpoint("GET photos/{uuid:photo_id}/faces", "List a photo's faces", answers.Items[answers.Face], refuses=WAITING)
def faces(request: HttpRequest, photo_id: UUID) -> dict[str, Any]:
    """From the left. The first call waits for a worker. The list is empty if the photo shows no face."""
    wanted = unsaved(own_photo(request, photo_id), RenditionKind.BOXES, Options(PHOTO_STYLE), Catalogue())
    boxes = finished_rendition(wanted, request).answer or []
    return {"items": [answers.Face(number=number, box=box) for number, box in enumerate(boxes, 1)]}


def _keep_photo(request: HttpRequest, once: Once) -> Photo:
    admit(request, is_upload=True)
    new = Photo.from_upload(photo_in(request))
    new.belong_to(request)
    try:
        with transaction.atomic():
            if twin := once.claim(new):
                return twin
            new.save()
        return new
    finally:
        if new._state.adding:
            discard(str(new.file), str(new.preview))
