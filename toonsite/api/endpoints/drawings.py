from dataclasses import asdict, replace
from typing import Any
from uuid import UUID

from django.db import transaction
from django.http import FileResponse, HttpRequest
from ninja import Status

from synthesis import OptionError
from toonsite.api import answers
from toonsite.api.choices import options_in
from toonsite.api.endpoints.draw import TYPES
from toonsite.api.fields import Fields
from toonsite.api.idempotency import Once
from toonsite.api.option_fields import OUTPUT, CaptionedFileFields, DrawingFields, FileFields
from toonsite.api.ordering import check_done, order
from toonsite.api.paging import PageFields, paged
from toonsite.api.routing import FAILURE, LIMITS, WAITING, endpoint
from toonsite.api.waiting import finished_rendition
from toonsite.outputs.output import Output
from toonsite.studio.access import own_drawing, own_photo
from toonsite.studio.catalogue import Catalogue
from toonsite.studio.downloads import DownloadForm
from toonsite.studio.forms import problem_with
from toonsite.studio.models import Drawing
from toonsite.studio.views.downloads import attachment

FILE: dict[str, Any] = {"files": TYPES.values(), "refuses": ("not_ready", *FAILURE, *WAITING)}


@endpoint(
    "POST photos/{uuid:photo_id}/drawings",
    "Ask for a drawing",
    answers.Drawing,
    status=202,
    takes=DrawingFields,
    refuses=(*LIMITS, "key_reused"),
)
def request_drawing(request: HttpRequest, photo_id: UUID) -> Status[answers.Drawing]:
    """Answers at once. Poll its url until the status is done or failed. It shows in My drawings on the site."""
    fields, catalogue = DrawingFields.of(request), Catalogue()
    once = Once(request, fields)
    if not (made := once.earlier(Drawing)):
        made = order(Drawing, own_photo(request, photo_id), options_in(fields, catalogue), catalogue, once, kept=True)
    return Status(202, answers.Drawing.of(made, request))


@endpoint("GET drawings", "List your drawings", answers.Page[answers.Drawing], takes=PageFields)
def drawings(request: HttpRequest) -> dict[str, Any]:
    """Newest first, as in My drawings."""
    return paged(request, Drawing.objects.visible_to(request).listed(), "requested_at", answers.Drawing.of)


@endpoint("GET drawings/{uuid:drawing_id}", "Poll a drawing", answers.Drawing)
def drawing(request: HttpRequest, drawing_id: UUID) -> answers.Drawing:
    return answers.Drawing.of(own_drawing(request, drawing_id), request)


@endpoint("DELETE drawings/{uuid:drawing_id}", "Delete a drawing", status=204)
def delete_drawing(request: HttpRequest, drawing_id: UUID) -> Status[None]:
    """It stops if it is still being drawn. Its photo stays."""
    with transaction.atomic():  # so that no worker can add a file meanwhile
        Drawing.objects.filter(id=own_drawing(request, drawing_id).id).delete()
    return Status(204, None)


@endpoint("GET drawings/{uuid:drawing_id}/file", "Download a drawing", takes=FileFields, **FILE)
def drawing_file(request: HttpRequest, drawing_id: UUID) -> FileResponse:
    """An SVG, a PDF, a sticker or a larger size may be drawn again from the photo, and the call then waits for it."""
    return _file_of(own_drawing(request, drawing_id), FileFields.of(request), request)


@endpoint("POST drawings/{uuid:drawing_id}/file", "Download with a caption", takes=CaptionedFileFields, **FILE)
def captioned_file(request: HttpRequest, drawing_id: UUID) -> FileResponse:
    """The same as the GET, with the fields in the body, which keeps a PDF's caption out of a proxy's log."""
    return _file_of(own_drawing(request, drawing_id), CaptionedFileFields.of(request), request)


def _file_of(drawing: Drawing, fields: Fields, request: HttpRequest) -> FileResponse:
    output, size = Output(**fields.given(OUTPUT)), fields.given(["size"])
    form = DownloadForm(drawing, bool(drawing.photo_id), asdict(output) | size)
    if not form.is_valid():
        raise OptionError(problem_with(form))
    check_done(drawing)
    drawing.keep()
    download = form.download
    if not size and output.format != "pdf":
        download = replace(download, size=drawing.engine_options.size)
    is_as_stored = output == Output() and not size
    wanted = None if is_as_stored else download.rendition_needed(form.catalogue)
    return attachment(download, wanted and finished_rendition(wanted, request))
