"""A photo's drawings as its owner tries one thing after another."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from synthesis import Options
from toonsite.jobs.models import Status
from toonsite.photos.models import Photo
from toonsite.studio.catalogue import Catalogue, as_stored
from toonsite.studio.correcting import Changes, corrected, save_changes
from toonsite.studio.models import Drawing, Rendition
from toonsite.studio.models.rendition import PAGE_KINDS

# A drawing older than this was left as its owner wanted it.
ONE_SITTING = timedelta(minutes=30)
KEEP_SPARES_FOR = timedelta(hours=24)
MOST_SUPERSEDED = 20


def lock_photo(photo: Photo) -> None:
    """Requests about one photo wait for each other until the transaction ends. SQLite does this by itself."""
    Photo.objects.select_for_update().filter(id=photo.id).first()


def requester_of(photo: Photo) -> str:
    return str(photo.user_id or photo.guest_key)


@transaction.atomic
def request_drawing(photo: Photo, options: Options, catalogue: Catalogue, changes: Changes | None = None) -> Drawing:
    """Queue a drawing, or return the one that the photo already has. Its other unfinished work is dropped."""
    lock_photo(photo)
    save_changes(photo, changes or {})
    options = corrected(options, photo.corrections.all())
    cache_key = catalogue.cache_key(options)
    _drop_all_but(cache_key, photo)
    # The same request always gives the same picture, so only a failure is worth repeating.
    if drawing := photo.drawings.exclude(status=Status.FAILED).filter(cache_key=cache_key).first():
        _bring_back(drawing)
        return drawing
    title = catalogue.style_titles[options.style]
    drawing = Drawing(
        photo=photo, options=as_stored(options), style_title=title, cache_key=cache_key, **photo.ownership
    )
    drawing.enqueue(requester_of(photo))
    return drawing


@transaction.atomic
def supersede_earlier_drawings(drawing: Drawing) -> None:
    """A finished drawing takes the place of those that it only fine-tunes."""
    if drawing.photo_id is None:
        return
    siblings = Drawing.objects.filter(photo_id=drawing.photo_id, kept=False)
    recent = siblings.finished().listed().filter(requested_at__gt=timezone.now() - ONE_SITTING).exclude(id=drawing.id)
    # Unless it has itself been superseded meanwhile.
    if Drawing.objects.listed().filter(id=drawing.id).exists():
        earlier = [each.id for each in recent if _subject(each) == _subject(drawing)]
        siblings.filter(id__in=earlier).update(superseded_at=timezone.now())
    superseded = siblings.filter(superseded_at__isnull=False).order_by("-superseded_at")
    siblings.filter(id__in=list(superseded.values_list("id", flat=True)[MOST_SUPERSEDED:])).delete()


@transaction.atomic
def delete_old_spares() -> None:
    """Delete old superseded drawings and old renditions."""
    long_ago = timezone.now() - KEEP_SPARES_FOR
    Drawing.objects.filter(superseded_at__lt=long_ago, kept=False).order_by().delete()
    Rendition.objects.filter(requested_at__lt=long_ago).delete()


def _drop_all_but(cache_key: str, photo: Photo) -> None:
    for other in photo.drawings.listed().exclude(status=Status.DONE):
        if other.cache_key != cache_key or not other.is_pending:
            other.cancel("a later change took its place")
            photo.drawings.filter(id=other.id, kept=False).update(superseded_at=timezone.now())
    # Those that are still wanted are asked for again after the drawing.
    photo.renditions.filter(kind__in=PAGE_KINDS, status=Status.QUEUED).delete()


def _bring_back(drawing: Drawing) -> None:
    if drawing.superseded_at:
        Drawing.objects.filter(id=drawing.id).update(superseded_at=None, requested_at=timezone.now())
    if drawing.is_done:
        supersede_earlier_drawings(drawing)


def _subject(drawing: Drawing) -> object:
    """What makes it another drawing, and not another try at the same one."""
    options = drawing.engine_options
    pose = options.body, options.expression
    return options.style, options.shapes, options.face, options.frame, bool(options.caricature), pose
