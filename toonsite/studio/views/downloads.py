from io import BytesIO
from uuid import UUID

from django.http import FileResponse, Http404, HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from toonsite.photos.serving import ATTACHED_TYPES, CONTENT_TYPES, picture_response
from toonsite.studio.access import own_drawing
from toonsite.studio.downloads import Download, DownloadForm
from toonsite.studio.forms import problem_with
from toonsite.studio.limits import admit
from toonsite.studio.models import Drawing, Rendition, RenditionKind
from toonsite.studio.progress import progress_of
from toonsite.studio.renditions import ask_for, fetch, look_up

# Long enough that a usual download simply starts. A slower one gets a page to wait on.
HOLD_FOR = 4


@require_http_methods(["GET", "HEAD", "POST"])
def download(request: HttpRequest, drawing_id: UUID) -> HttpResponseBase:
    """A posted form leads to an address that names the file as `ordered`, and so does not hold its caption."""
    drawing = own_drawing(request, drawing_id)
    if not drawing.is_done:
        raise Http404
    choices = (request.POST if request.method == "POST" else request.GET).dict()
    if "ordered" in choices and not (choices := _as_ordered(drawing, choices["ordered"])):
        return redirect("drawing", drawing.id)  # It has failed, or has been cleared away.
    form = DownloadForm(drawing, bool(drawing.photo_id), choices)
    if not form.is_valid():
        if request.method == "POST" and list(form.errors) == ["caption"]:
            return render(request, "studio/print.html", {"drawing": drawing, "form": form}, status=400)
        return render(request, "400.html", {"problem": problem_with(form)}, status=400)
    drawing.keep()
    if not (wanted := form.download.rendition_needed(form.catalogue)):
        return attachment(form.download, None)
    if look_up(wanted.photo, [wanted])[0]._state.adding:
        admit(request, is_download=True)
    if request.method == "POST" and wanted.kind == RenditionKind.FILE:
        [ordered] = ask_for(wanted.photo, [wanted])
        return redirect(reverse("drawing-download", args=[drawing.id], query={"ordered": ordered.cache_key}))
    rendition = fetch(wanted, HOLD_FOR)
    if rendition.is_done and "waiting" not in request.GET:
        return attachment(form.download, rendition)
    context = {"drawing": drawing, "rendition": rendition, "status": rendition.is_pending and progress_of(rendition)}
    return render(request, "studio/download.html", context)


def _as_ordered(drawing: Drawing, key: str) -> dict[str, str]:
    """The key is a visitor's text, which may hold what the database refuses, so it is compared here."""
    files = drawing.photo.renditions.filter(kind=RenditionKind.FILE) if drawing.photo else ()
    found = next((each for each in files if each.cache_key == key), None)
    return (found.output or {}) | {"size": found.options.get("size", "")} if found else {}


def attachment(download: Download, rendition: Rendition | None) -> FileResponse:
    if rendition and rendition.kind != RenditionKind.REDRAWING:
        return picture_response(rendition.file, download.file_name)
    try:
        content = download.content(rendition)
    except FileNotFoundError:  # deleted since its row was read
        raise Http404 from None
    content_type = (CONTENT_TYPES | ATTACHED_TYPES)[download.suffix]
    return FileResponse(BytesIO(content), content_type=content_type, as_attachment=True, filename=download.file_name)
