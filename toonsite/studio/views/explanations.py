from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from toonsite.jobs.models import Status
from toonsite.studio.access import own_drawing
from toonsite.studio.catalogue import Catalogue
from toonsite.studio.explanations import PointForm, patches_of, why_unexplained
from toonsite.studio.forms import problem_with
from toonsite.studio.limits import admit
from toonsite.studio.models import RenditionKind
from toonsite.studio.renditions import fetch, unsaved

HOLD_FOR = 1


@require_safe
def explain(request: HttpRequest, drawing_id: UUID) -> HttpResponse:
    drawing, catalogue, form = own_drawing(request, drawing_id), Catalogue(), PointForm(request.GET)
    if not form.is_valid():
        return render(request, "400.html", {"problem": problem_with(form)}, status=400)
    context: dict[str, object] = {
        "drawing": drawing,
        "point": form.point,
        "why_not": why_unexplained(drawing, catalogue),
    }
    if drawing.photo and not context["why_not"]:
        admit(request)
        wanted = unsaved(
            drawing.photo,
            RenditionKind.EXPLANATION,
            drawing.engine_options,
            catalogue,
            drawing=drawing,
            point=form.point,
        )
        drawing.renditions.filter(kind=RenditionKind.EXPLANATION, status=Status.QUEUED).exclude(
            cache_key=wanted.cache_key
        ).delete()
        rendition = fetch(wanted, HOLD_FOR)
        context |= {"rendition": rendition, "patches": patches_of(rendition)}
        context["has_parts"] = catalogue.is_cartoonists(drawing.style_name)
    is_part = "HX-Request" in request.headers
    return render(request, "studio/parts/explanation.html" if is_part else "studio/explanation.html", context)
