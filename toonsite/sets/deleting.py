"""Removing people and sets, with their photos and every file made from them."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from toonsite.core.locking import locked
from toonsite.jobs.models import PENDING, delete_jobs
from toonsite.photos.models import Photo
from toonsite.sets.changing import locked_person, note_change
from toonsite.sets.models import Archive, Bust, Export, MatchingSet, Person, busts_of, exports_of

KEEP_SPARES_FOR = timedelta(hours=24)


def remove_person(person: Person, with_photo: bool = False) -> None:
    """A photo goes with its last person, and everyone in a photo goes with it."""
    with locked_person(person) as matching_set:
        note_change(matching_set)
        photo, everyone = person.photo, matching_set.people.filter(upload_key=person.upload_key)
        going = everyone if with_photo else everyone.filter(id=person.id)
        delete_jobs(Bust.objects.filter(person__in=going))
        going.delete()
        if photo and (heir := everyone.first()):
            photo.corrections.filter(face=person.face or 0).delete()
            everyone.filter(id=heir.id).update(other_faces=heir.other_faces + person.other_faces)
        elif photo:
            photo.delete()


def delete_zip(matching_set: MatchingSet) -> None:
    with locked(matching_set):
        delete_jobs(Archive.objects.filter(matching_set=matching_set))
        delete_jobs(exports_of(matching_set))


def delete_set(matching_set: MatchingSet) -> None:
    with locked(matching_set):
        delete_zip(matching_set)
        delete_jobs(busts_of(matching_set))
        Photo.objects.filter(id__in=list(matching_set.people.values_list("photo_id", flat=True))).delete()
        matching_set.delete()


@transaction.atomic
def delete_old_zips_and_empty_sets() -> None:
    """A ZIP can always be made again."""
    long_ago = timezone.now() - KEEP_SPARES_FOR
    Archive.objects.filter(ended_at__lt=long_ago).delete()
    being_packed = Archive.objects.filter(status__in=PENDING).values("matching_set")
    Export.objects.filter(ended_at__lt=long_ago).exclude(bust__person__matching_set__in=being_packed).delete()
    MatchingSet.objects.filter(people=None, changed_at__lt=long_ago).delete()
