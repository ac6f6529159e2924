"""Each is atomic, so that no worker can add a file between listing the files and deleting the rows."""

from django.db import transaction

from toonsite.photos.models import Photo
from toonsite.studio.models import Drawing
from toonsite.studio.requesting import lock_photo


@transaction.atomic
def delete_drawing(drawing: Drawing) -> bool:
    """With its photo's last drawing go its stickers, and the photo, which nothing would lead to. Says if they went."""
    photo = drawing.photo
    Drawing.objects.filter(id=drawing.id).delete()
    if photo is None:
        return False
    lock_photo(photo)
    photo.drawings.filter(superseded_at__isnull=False).delete()
    if is_last := not photo.drawings.exists():
        photo.packs.all().delete()
        photo.delete()
    return is_last


@transaction.atomic
def delete_photo(photo: Photo, keep_drawings: bool, in_view: str = "") -> None:
    """A drawing that shows the photograph itself is never kept, and nor is any record of the corrections.

    Earlier tries go, but not the one `in_view`. If that is not known, any of them may be the one, and all stay.
    Finished stickers stay or go with the drawings.
    """
    lock_photo(photo)
    finished = list(photo.drawings.finished()) if keep_drawings else []
    wanted = [each for each in finished if not each.superseded_at or in_view in ("", str(each.id))]
    kept = [each.id for each in wanted if not each.shows_photograph]
    photo.drawings.exclude(id__in=kept).delete()
    photo.drawings.update(superseded_at=None)
    (photo.packs.filter(file="") if keep_drawings else photo.packs.all()).delete()
    for made in [*photo.drawings.all(), *photo.packs.all()]:
        if made.options.pop("corrections_by_face", None):
            made.save(update_fields=["options"])
    photo.delete()
