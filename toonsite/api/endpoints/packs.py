from typing import Any
from uuid import UUID

from django.http import FileResponse, HttpRequest
from ninja import Status

from synthesis.stickers import sticker_words
from toonsite.api import answers
from toonsite.api.choices import pack_options_in
from toonsite.api.idempotency import Once
from toonsite.api.option_fields import PackFields
from toonsite.api.ordering import check_done, order
from toonsite.api.paging import PageFields, paged
from toonsite.api.routing import FAILURE, LIMITS, endpoint
from toonsite.studio import packs as studio_packs
from toonsite.studio.access import own_pack, own_photo
from toonsite.studio.catalogue import Catalogue
from toonsite.studio.models import Pack
from toonsite.studio.views import packs as pages


@endpoint(
    "POST photos/{uuid:photo_id}/packs",
    "Ask for a sticker pack",
    answers.Pack,
    status=202,
    takes=PackFields,
    refuses=(*LIMITS, "key_reused"),
)
def request_pack(request: HttpRequest, photo_id: UUID) -> Status[answers.Pack]:
    """Stickers of one person. Answers at once. Poll its url until the status is done or failed."""
    fields, catalogue = PackFields.of(request), Catalogue()
    once = Once(request, fields)
    if not (made := once.earlier(Pack)):
        photo, options = own_photo(request, photo_id), pack_options_in(fields, catalogue)
        words = studio_packs.unusual_words(sticker_words(fields.model_dump()["words"]))
        made = order(Pack, photo, options, catalogue, once, words=words)
    return Status(202, answers.Pack.of(made, request))


@endpoint("GET packs", "List your sticker packs", answers.Page[answers.Pack], takes=PageFields)
def packs(request: HttpRequest) -> dict[str, Any]:
    """Newest first."""
    return paged(request, Pack.objects.visible_to(request), "requested_at", answers.Pack.of)


@endpoint("GET packs/{uuid:pack_id}", "Poll a sticker pack", answers.Pack)
def pack(request: HttpRequest, pack_id: UUID) -> answers.Pack:
    return answers.Pack.of(own_pack(request, pack_id), request)


@endpoint("DELETE packs/{uuid:pack_id}", "Delete a sticker pack", status=204)
def delete_pack(request: HttpRequest, pack_id: UUID) -> Status[None]:
    """It stops if it is still being drawn. Its photo stays."""
    studio_packs.delete_pack(own_pack(request, pack_id))
    return Status(204, None)


@endpoint(
    "GET packs/{uuid:pack_id}/file",
    "Download a sticker pack",
    files=["application/zip"],
    refuses=("not_ready", *FAILURE),
)
def pack_file(request: HttpRequest, pack_id: UUID) -> FileResponse:
    """A ZIP, the same as the site's."""
    check_done(own_pack(request, pack_id))
    return pages.download(request, pack_id)
