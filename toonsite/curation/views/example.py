"""One example: its alignment and landmarks, or its key points and parts, and its credit."""

from collections.abc import Iterable
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from toonsite.curation import cartoons
from toonsite.curation.errors import CurationError
from toonsite.curation.forms.editors import CartoonForm, LandmarksForm
from toonsite.curation.forms.examples import ExampleCreditForm
from toonsite.curation.landmarks import correct, editor_data
from toonsite.curation.models import Action, Change, Example, Kind
from toonsite.curation.reviewing import filtered, request_check
from toonsite.curation.views.grid import give_verdict
from toonsite.curation.views.pages import cleaned, page, redirect_keeping_filter, refusals_shown
from toonsite.curation.wording import listed


@require_safe
def show(request: HttpRequest, example_id: int) -> HttpResponse:
    example = get_object_or_404(Example, id=example_id)
    if not example.is_checked and not example.collection.tasks.filter(action=Action.CHECK).unfinished():
        request_check(example.collection, request.user.pk)
    meshed = [role for role in example.pictures if role == "photo" or not (example.is_cartoon or example.starter_pair)]
    context = {
        **_findings_of(example),
        "before": _first_shown(request, example.collection.examples.filter(name__lt=example.name).reverse()),
        "after": _after(request, example),
        "editors": [editor_data(example, role) for role in meshed],
        "credit": ExampleCreditForm(example),
    }
    return page(request, example.collection, "example", "examples", **context)


@require_safe
def findings(request: HttpRequest, example_id: int) -> HttpResponse:
    """Polled while a check is awaited."""
    example = get_object_or_404(Example, id=example_id)
    if not example.is_checked:
        return HttpResponse(status=204)
    if example.is_cartoon != ("cartoon" in request.GET):  # The page has the wrong editors.
        return HttpResponse(headers={"HX-Refresh": "true"})
    return render(request, "curation/parts/findings.html", _findings_of(example))


@require_POST
def verdict(request: HttpRequest, example_id: int) -> HttpResponse:
    example = get_object_or_404(Example, id=example_id)
    with refusals_shown(request):
        give_verdict(request, example.collection, [example])
        return redirect_keeping_filter(request, _after(request, example) or example.collection)
    return redirect(example)


@require_POST
@transaction.atomic
def landmarks(request: HttpRequest, example_id: int) -> HttpResponse:
    """The editor's script posts here, so that a refusal loses none of the curator's work."""
    example = get_object_or_404(Example.objects.select_for_update(), id=example_id, starter_pair="")
    form = LandmarksForm(example, request.POST)
    try:
        cleaned(form)
    except CurationError as error:
        return JsonResponse({"problem": str(error)}, status=400)
    if form.meshes:
        correct(example, form.meshes, request.user.pk)
        what = f"Changed the landmarks of {example}'s {' and '.join(form.meshes)}"
        Change.record(request.user.pk, example.collection, what)
        messages.success(request, "The landmarks are saved.")
    return JsonResponse({})


@require_POST
@transaction.atomic
def notes(request: HttpRequest, example_id: int) -> HttpResponse:
    """A cartoon's key points and parts. The editor's script posts here too."""
    example = _locked_drawing(example_id)
    form = CartoonForm(example, request.POST)
    try:
        cleaned(form)
    except CurationError as error:
        return JsonResponse({"problem": str(error)}, status=400)
    if form.changes:
        cartoons.change_notes(example, request.user.pk, **form.changes)
        what = "key points" if "points" in form.changes else "parts"
        Change.record(request.user.pk, example.collection, f"Changed the {what} of {listed([example], 'example')}")
        messages.success(request, "The key points and parts are saved.")
    return JsonResponse({})


@require_POST
@transaction.atomic
def read_as(request: HttpRequest, example_id: int, is_cartoon: bool) -> HttpResponse:
    example = _locked_drawing(example_id)
    cartoons.read_as([example], is_cartoon, request.user.pk)
    return redirect_keeping_filter(request, example)


@require_POST
@transaction.atomic
def credit(request: HttpRequest, example_id: int) -> HttpResponse:
    example = get_object_or_404(Example.objects.select_for_update(), id=example_id)
    with refusals_shown(request):
        for name, text in cleaned(ExampleCreditForm(example, request.POST)).items():
            Example.objects.filter(id=example.id).update(**{name: text})
            Change.record(request.user.pk, example.collection, f"Set the {name} of {example} to {text}")
        messages.success(request, "The source and licence are saved.")
    return redirect(example)


def _findings_of(example: Example) -> dict[str, Any]:
    cartoon = {"editor": cartoons.points_editor(example), "cartoon": CartoonForm(example)} if example.is_cartoon else {}
    return {"example": example, **cartoon}


def _locked_drawing(example_id: int) -> Example:
    """Only a style's example can be a cartoon."""
    examples = Example.objects.select_for_update(of=["self"])
    return get_object_or_404(examples, id=example_id, starter_pair="", collection__kind=Kind.STYLE)


def _after(request: HttpRequest, example: Example) -> Example | None:
    return _first_shown(request, example.collection.examples.filter(name__gt=example.name))


def _first_shown(request: HttpRequest, examples: Iterable[Example]) -> Example | None:
    """A curator who came from a filtered grid goes on through the same examples."""
    return next(iter(filtered(list(examples), request.GET.get("show", ""))), None)
