"""Finding a user's own sets. Anyone else's look as if they did not exist."""

from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from toonsite.sets.models import Bust, MatchingSet, Person


def own_set(request: HttpRequest, set_id: UUID) -> MatchingSet:
    return get_object_or_404(MatchingSet.objects.visible_to(request), id=set_id)


def own_person(request: HttpRequest, person_id: UUID) -> Person:
    people = Person.objects.filter(matching_set__in=MatchingSet.objects.visible_to(request))
    return get_object_or_404(people.select_related("matching_set", "bust"), id=person_id)


def own_bust(request: HttpRequest, bust_id: UUID) -> Bust:
    return get_object_or_404(Bust.objects.visible_to(request), id=bust_id)
