"""One person of a set: their name, their corrections and their removal."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from toonsite.sets import changing
from toonsite.sets.access import own_person
from toonsite.sets.deleting import remove_person
from toonsite.sets.forms import NameForm
from toonsite.sets.limits import admit_for
from toonsite.sets.models import Person
from toonsite.sets.overview import Card
from toonsite.sets.views.sets import back_to_set
from toonsite.studio.catalogue import Catalogue
from toonsite.studio.correcting import changes_in
from toonsite.studio.corrections_panel import CorrectionsPanel
from toonsite.studio.forms import problem_with


@require_safe
@login_required
def page(request: HttpRequest, person_id: UUID) -> HttpResponse:
    person = own_person(request, person_id)
    matching_set, card, panel = person.matching_set, Card.of(person), None
    if person.photo and person.face:
        panel = CorrectionsPanel(person.face, list(person.photo.corrections.all()))
    context = {
        "set": matching_set,
        "card": card,
        "state": {"corrections_panel": panel},  # as the studio's template expects it
        "is_correctable": Catalogue().is_drafted(matching_set.engine_options.style),
        "in_photo": matching_set.people.filter(upload_key=person.upload_key).count(),
    }
    return render(request, "sets/person.html", context)


@require_POST
@login_required
def rename(request: HttpRequest, person_id: UUID) -> HttpResponse:
    person, form = own_person(request, person_id), NameForm(request.POST)
    if not form.is_valid():
        return render(request, "400.html", {"problem": problem_with(form)}, status=400)
    changing.rename(person, form.cleaned_data["name"])
    return _back_to_set(request, person)


@require_POST
@login_required
def correct(request: HttpRequest, person_id: UUID) -> HttpResponse:
    person = own_person(request, person_id)
    try:
        changes = changes_in(request.POST.dict())
    except forms.ValidationError as error:
        return render(request, "400.html", {"problem": error.messages[0]}, status=400)
    admit_for(person.matching_set, request)
    changing.correct(person, changes, Catalogue())
    return _back_to_set(request, person) if "again" in request.POST else redirect("sets:person", person.id)


@require_POST
@login_required
def add_others(request: HttpRequest, person_id: UUID) -> HttpResponse:
    person = own_person(request, person_id)
    admit_for(person.matching_set, request)
    changing.add_other_faces(person, Catalogue())
    return _back_to_set(request, person)


@require_POST
@login_required
def remove(request: HttpRequest, person_id: UUID) -> HttpResponse:
    person, with_photo = own_person(request, person_id), "with_photo" in request.POST
    remove_person(person, with_photo)
    if "HX-Request" not in request.headers:
        messages.success(request, f"{'The photo' if with_photo else person.name} has been removed from the set.")
    return back_to_set(request, person.matching_set_id)


def _back_to_set(request: HttpRequest, person: Person) -> HttpResponse:
    return back_to_set(request, person.matching_set_id, f"person-{person.id}")
