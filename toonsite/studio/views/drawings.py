"""The studio page, and the changes to it."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from toonsite.accounts.guests import may_draw
from toonsite.jobs.lines import count_ahead
from toonsite.jobs.models import PENDING, Status
from toonsite.studio.access import own_drawing, own_photo
from toonsite.studio.catalogue import Catalogue
from toonsite.studio.forms import OptionsForm, problem_with
from toonsite.studio.limits import admit
from toonsite.studio.models import Drawing, Rendition
from toonsite.studio.page_state import PageState, own_picture_url
from toonsite.studio.requesting import request_drawing
from toonsite.studio.waiting import wait_for_thumbnails, wait_while

# A picture or the last thumbnail is reported at once, and anything else within this many seconds.
HOLD_FOR = 0.5


@require_safe
def page(request: HttpRequest, drawing_id: UUID) -> HttpResponse:
    drawing, catalogue = own_drawing(request, drawing_id), Catalogue()
    if drawing.refused:
        return render(request, "studio/refused.html", {"drawing": drawing})
    state = PageState(drawing, catalogue, request.GET.get("correct", ""))
    return render(request, "studio/studio.html", {"drawing": drawing, "state": state, "form": state.form})


@require_safe
def progress(request: HttpRequest, drawing_id: UUID) -> HttpResponse:
    """Asked for again and again until the drawing and its choices are all there."""
    drawing = own_drawing(request, drawing_id)
    if awaiting := request.GET.get("awaiting"):
        pending = Rendition.objects.filter(Rendition.spare, photo=drawing.photo_id, status__in=PENDING)
        held = wait_for_thumbnails(pending, HOLD_FOR)
        if str(pending.count()) == awaiting:
            return HttpResponse(status=204)
    else:
        held = _wait_for_picture(drawing, request.GET.get("showing", ""))
    drawing = own_drawing(request, drawing_id)
    if drawing.refused:
        return HttpResponse(headers={"HX-Refresh": "true"})
    return _news(request, PageState(drawing, Catalogue()), request.GET.get("seen", ""), pause=not held)


@require_POST
def draw_again(request: HttpRequest, photo_id: UUID) -> HttpResponse:
    photo, catalogue = own_photo(request, photo_id), Catalogue()
    if not may_draw(request):
        return render(request, "400.html", {"problem": "this site now draws only for people who log in."}, status=400)
    form = OptionsForm(catalogue, request.POST)
    if not form.is_valid():
        return render(request, "400.html", {"problem": problem_with(form)}, status=400)
    admit(request)
    drawing = request_drawing(photo, form.options, catalogue, form.corrections)
    if "HX-Request" not in request.headers:
        # Whoever has corrected a face comes back to that face.
        query = [("correct", face) for face, _ in form.corrections][:1]
        return redirect(reverse("drawing", args=[drawing.id], query=query))
    return _news(request, PageState(drawing, catalogue), request.POST.get("seen", ""))


def _wait_for_picture(drawing: Drawing, showing: str) -> bool:
    """False if that is a long way off, or the request could not be held."""
    if not drawing.is_pending or own_picture_url(drawing) != showing:
        return True
    if drawing.status == Status.QUEUED and count_ahead(drawing):
        return False
    pictures = {"quick_preview": drawing.quick_preview.name, "display": drawing.display.name}
    return wait_while(Drawing.objects.filter(id=drawing.id, status__in=PENDING, **pictures), HOLD_FOR)


def _news(request: HttpRequest, state: PageState, seen: str, pause: bool = False) -> HttpResponse:
    context = {"drawing": state.drawing, "state": state, "news": state.news(seen), "pause": pause}
    return render(request, "studio/news.html", context)
