"""Adding photos. A file that is sent again, as after a dropped connection, adds nobody."""

import hashlib

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest

from toonsite.core.locking import locked
from toonsite.core.refusals import LimitError
from toonsite.outputs.set_names import name_from_file
from toonsite.photos.errors import PhotoError
from toonsite.photos.formats import MAX_BYTES, MAX_MEGABYTES
from toonsite.photos.models import Photo
from toonsite.photos.storing import discard
from toonsite.sets.changing import FULL, RETIRED, draw_missing, note_change, room_in
from toonsite.sets.limits import admit_for
from toonsite.sets.models import MatchingSet, Person
from toonsite.studio.catalogue import Catalogue

TOO_LARGE = f"the file is too large: the limit is {MAX_MEGABYTES} MB; save a smaller copy"


def add_photos(
    matching_set: MatchingSet, request: HttpRequest, files: "list[UploadedFile[bytes]]", is_only_photo: bool
) -> int:
    """Returns how many were new. If they would not all fit, none is added. Raises `LimitError`."""
    catalogue, known = Catalogue(), set(matching_set.people.values_list("upload_key", flat=True))
    new = {key: file for file in files if (key := _key_of(file, matching_set)) not in known}
    if len(new) > room_in(matching_set):
        raise LimitError(FULL)
    if not catalogue.offers(matching_set.engine_options):
        raise LimitError(RETIRED)
    for key, file in new.items():
        admit_for(matching_set, request, is_upload=True)
        person = Person(matching_set=matching_set, name=name_from_file(file.name or ""), upload_key=key)
        photo = None
        try:
            photo = _photo_in(file)
        except PhotoError as error:
            person.refusal = str(error)
        _add(person, photo, is_only_photo, catalogue)
    return len(new)


def _key_of(file: "UploadedFile[bytes]", matching_set: MatchingSet) -> str:
    """The same photo under two names is two people. With the set's id in it, it matches nothing elsewhere."""
    digest = hashlib.sha256(f"{matching_set.id}/{file.name}/".encode(errors="replace"))
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return digest.hexdigest()


def _photo_in(file: "UploadedFile[bytes]") -> Photo:
    if (file.size or 0) > MAX_BYTES:
        raise PhotoError(TOO_LARGE)
    return Photo.from_upload(file)


def _add(person: Person, photo: Photo | None, is_only_photo: bool, catalogue: Catalogue) -> None:
    """Decoding is slow and holds no lock, so another request may have added this file, or filled the set, meanwhile."""
    matching_set, is_added = person.matching_set, False
    try:
        with locked(matching_set):
            if matching_set.people.filter(upload_key=person.upload_key).exists():
                return
            if not room_in(matching_set):
                raise LimitError(FULL)
            if photo:
                person.is_from_only_photo = is_only_photo and not matching_set.people.exclude(photo=None).exists()
                photo.user_id = matching_set.user_id
                photo.save()
            person.photo = photo
            person.save()
            draw_missing(matching_set, catalogue)
            note_change(matching_set)
        is_added = True
    finally:
        if photo and not is_added:
            discard(str(photo.file.name), str(photo.preview.name))
