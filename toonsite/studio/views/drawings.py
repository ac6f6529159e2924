from uuid import UUID

from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from toonsite.photos.serving import picture_response
from toonsite.studio.access import own_drawing, own_drawings
from toonsite.studio.forms import OptionsForm
from toonsite.studio.progress import progress_of


@require_safe
def page(request: HttpRequest, drawing_id: UUID) -> HttpResponse:
    drawing = own_drawing(request, drawing_id)
    if drawing.is_pending:
        return render(request, "studio/waiting.html", {"drawing": drawing, "progress": progress_of(drawing)})
    context = {
        "drawing": drawing,
        "form": OptionsForm.showing(drawing.engine_options),
        "drawings": drawing.photo.drawings.reverse(),
    }
    return render(request, "studio/failed.html" if drawing.failure else "studio/result.html", context)


@require_safe
def progress(request: HttpRequest, drawing_id: UUID) -> HttpResponse:
    """Polled by the waiting page."""
    drawing = own_drawings(request).filter(id=drawing_id).first()
    if drawing is None or not drawing.is_pending:
        return HttpResponse(headers={"HX-Refresh": "true"})
    now = progress_of(drawing)
    if now.label == request.GET.get("showing"):
        # Leave the page alone, or a screen reader would announce the same step again and again.
        return HttpResponse(status=204)
    return render(request, "studio/parts/progress.html", {"drawing": drawing, "progress": now})


@require_safe
def cartoon(request: HttpRequest, drawing_id: UUID) -> FileResponse:
    return picture_response(own_drawing(request, drawing_id).file)


@require_safe
def preview(request: HttpRequest, drawing_id: UUID) -> FileResponse:
    return picture_response(own_drawing(request, drawing_id).preview)


@require_safe
def download(request: HttpRequest, drawing_id: UUID) -> FileResponse:
    drawing = own_drawing(request, drawing_id)
    return picture_response(drawing.file, download_as=f"toonsite-{drawing.engine_options.style}.png")
