"""“My drawings”: listing, renaming and deleting."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from toonsite.core.paging import page_of
from toonsite.studio import deleting
from toonsite.studio.access import own_drawing, own_photo
from toonsite.studio.forms import TitleForm
from toonsite.studio.models import Drawing, Pack


@require_safe
def my_drawings(request: HttpRequest) -> HttpResponse:
    page = page_of(request, Drawing.objects.visible_to(request).listed(), "requested_at", "id")
    context = {"page": page, "has_packs": Pack.objects.visible_to(request).exists()}
    return render(request, "studio/my_drawings.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, drawing_id: UUID) -> HttpResponse:
    drawing = own_drawing(request, drawing_id)
    form = TitleForm(request.POST if request.method == "POST" else None, initial={"title": drawing.name})
    if form.is_valid():
        Drawing.objects.filter(id=drawing.id).update(title=form.cleaned_data["title"])
        drawing.keep()
        messages.success(request, "The name has been saved.")
        return redirect("my-drawings")
    context = {"drawing": drawing, "form": form, "others": _count_others(drawing)}
    return render(request, "studio/edit.html", context, status=400 if form.errors else 200)


@require_POST
def delete_drawing(request: HttpRequest, drawing_id: UUID) -> HttpResponse:
    drawing = own_drawing(request, drawing_id)
    if request.POST.get("photo") == "stays" and drawing.photo_id and not _count_others(drawing):
        messages.warning(request, "Nothing was deleted: this is now the photo's only drawing, so that would go too.")
        return redirect("drawing-edit", drawing.id)
    with_photo = deleting.delete_drawing(drawing)
    messages.success(request, f"The drawing {'and its photo have' if with_photo else 'has'} been deleted.")
    return redirect("my-drawings")


@require_POST
def delete_photo(request: HttpRequest, photo_id: UUID) -> HttpResponse:
    keep_drawings = request.POST.get("drawings") != "delete"
    deleting.delete_photo(own_photo(request, photo_id), keep_drawings, request.POST.get("in_view", ""))
    messages.success(request, f"The photo {'has' if keep_drawings else 'and its drawings have'} been deleted.")
    return redirect("my-drawings")


def _count_others(drawing: Drawing) -> int:
    return drawing.photo.drawings.listed().exclude(id=drawing.id).count() if drawing.photo else 0
