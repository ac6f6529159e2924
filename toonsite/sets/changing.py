"""Changing a set. Whatever changes one, in a view or a worker, first locks its row."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.http import Http404
from django.utils import timezone

from synthesis import Options
from toonsite.core.locking import locked
from toonsite.core.refusals import LimitError
from toonsite.jobs.models import PENDING, Status, delete_jobs
from toonsite.outputs.set_names import name_in_group
from toonsite.sets.models import MOST_PEOPLE, Archive, Bust, MatchingSet, Person, busts_of, exports_of
from toonsite.studio.catalogue import Catalogue, as_stored
from toonsite.studio.correcting import Changes, corrected, save_changes

FULL = f"a set holds at most {MOST_PEOPLE} people; remove someone, or start another set"
RETIRED = "this set's style is no longer offered; choose another first"


@contextmanager
def locked_person(person: Person) -> Iterator[MatchingSet]:
    matching_set = person.matching_set
    with locked(matching_set):
        try:
            person.refresh_from_db()
        except Person.DoesNotExist:
            raise Http404 from None
        yield matching_set


def note_change(matching_set: MatchingSet) -> None:
    """Its ZIP is out of date, and one that is awaited starts again. The files made for it may serve the next one."""
    MatchingSet.objects.filter(id=matching_set.id).update(changed_at=timezone.now())
    archives = Archive.objects.filter(matching_set=matching_set)
    awaited = archives.filter(status__in=PENDING).first()
    delete_jobs(archives)
    delete_jobs(exports_of(matching_set).exclude(status=Status.DONE))
    if awaited:
        again = Archive(matching_set=matching_set, choices=awaited.choices, **matching_set.ownership)
        again.enqueue(matching_set.requester)


def room_in(matching_set: MatchingSet) -> int:
    return MOST_PEOPLE - matching_set.people.count()


def draw_missing(matching_set: MatchingSet, catalogue: Catalogue) -> bool:
    """Queue a bust for everyone whose own does not match the set or their corrections. Says if there was anyone."""
    if not catalogue.offers(matching_set.engine_options):
        raise LimitError(RETIRED)
    people = matching_set.people.exclude(photo=None).prefetch_related("photo__corrections")
    keys = dict(busts_of(matching_set).values_list("person_id", "cache_key"))
    wanted = [_bust_of(person, matching_set, catalogue) for person in people]
    missing = [bust for bust in wanted if keys.get(bust.person_id) != bust.cache_key]
    delete_jobs(Bust.objects.filter(person__in=[bust.person_id for bust in missing]))
    for bust in missing:
        bust.enqueue(matching_set.requester)
    return bool(missing)


def restyle(matching_set: MatchingSet, title: str, options: Options, catalogue: Catalogue) -> None:
    with locked(matching_set):
        matching_set.title, matching_set.options = title, as_stored(options)
        matching_set.save(update_fields=["title", "options"])
        if draw_missing(matching_set, catalogue):
            note_change(matching_set)


def rename(person: Person, name: str) -> None:
    with locked_person(person) as matching_set:
        if name != person.name:
            Person.objects.filter(id=person.id).update(name=name)
            note_change(matching_set)


def correct(person: Person, changes: Changes, catalogue: Catalogue) -> None:
    """Draw them with these corrections. Even with none, a bust that failed by mishap is tried again."""
    with locked_person(person) as matching_set:
        if person.photo:
            save_changes(person.photo, {key: value for key, value in changes.items() if key[0] == person.face})
            Bust.objects.filter(person=person, status=Status.FAILED, refused=False).delete()
            if draw_missing(matching_set, catalogue):
                note_change(matching_set)


def add_faces(person: Person, faces: list[int]) -> None:
    """More people from this one's photo, in a set that is locked and has room."""
    alike = {name: getattr(person, name) for name in ("matching_set_id", "photo_id", "added_at", "upload_key")}
    Person.objects.bulk_create(Person(name=name_in_group(face), face=face, **alike) for face in faces)


def add_other_faces(person: Person, catalogue: Catalogue) -> None:
    """As many as there is room for."""
    with locked_person(person) as matching_set:
        if not person.other_faces:
            return
        if not (room := room_in(matching_set)):
            raise LimitError(FULL)
        add_faces(person, person.other_faces[:room])
        Person.objects.filter(id=person.id).update(other_faces=person.other_faces[room:])
        draw_missing(matching_set, catalogue)
        note_change(matching_set)


def _bust_of(person: Person, matching_set: MatchingSet, catalogue: Catalogue) -> Bust:
    options = matching_set.engine_options
    if person.photo and person.face:
        options = replace(corrected(replace(options, face=person.face), person.photo.corrections.all()), face=None)
    key = catalogue.cache_key(options)
    return Bust(person=person, options=as_stored(options), cache_key=key, **matching_set.ownership)
