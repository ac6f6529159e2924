from importlib import import_module
from typing import Self

from django.db import models

from synthesis import Image as Pixels
from synthesis import Options
from toonsite.accounts.ownership import Owned, OwnedQuerySet
from toonsite.jobs.models import Job, Status
from toonsite.jobs.queues import Queue
from toonsite.photos import encoding
from toonsite.photos.models import Photo
from toonsite.photos.storing import store
from toonsite.studio.catalogue import PHOTO_STYLE, Catalogue
from toonsite.studio.models.analysis import was_analysed_elsewhere


class DrawingQuerySet(OwnedQuerySet["Drawing"]):
    def finished(self) -> Self:
        return self.filter(status=Status.DONE)

    def listed(self) -> Self:
        return self.filter(superseded_at=None)


class Drawing(Owned, Job):
    """A request for a cartoon, its progress and its result. Once done, its pictures never change."""

    queue = Queue.DRAWINGS

    photo = models.ForeignKey(Photo, models.SET_NULL, null=True, related_name="drawings")
    title = models.CharField(max_length=100, blank=True)
    # Fields of `synthesis.Options`, with the catalogue's slugs for the style and the artist.
    options = models.JSONField()
    style_title = models.CharField(max_length=200, blank=True)
    # Whose drawings its style and shapes were learned from. It keeps them, whatever becomes of the style.
    credits = models.JSONField(default=list)
    # Equal for requests that give the same picture of a photo.
    cache_key = models.CharField(max_length=64, blank=True)
    # The engine turned the photo down, so other options would fare no better.
    refused = models.BooleanField(default=False)
    # Its style drew only the faces, and left the photo round them.
    partly_drawn = models.BooleanField(default=False)
    # Outlines from `synthesis.heads`, which place a round avatar even after the photo has gone.
    heads = models.JSONField(null=True)
    people_left_out = models.PositiveIntegerField(default=0)
    # Its owner has named, downloaded or shared it, so no later try takes its place.
    kept = models.BooleanField(default=False)
    superseded_at = models.DateTimeField(null=True)

    quick_preview = models.FileField(blank=True)  # shown while the full picture is drawn
    display = models.FileField(blank=True)  # full size, and light enough for a phone
    file = models.FileField(blank=True)  # lossless
    preview = models.FileField(blank=True)  # for lists
    byte_count = models.PositiveIntegerField(default=0)

    objects = DrawingQuerySet.as_manager()  # type: ignore[misc]

    class Meta:
        ordering = ("requested_at",)
        indexes = (
            models.Index(fields=("user", "requested_at", "id"), name="drawings_of_a_user"),
            models.Index(
                fields=("superseded_at",), condition=models.Q(superseded_at__isnull=False), name="superseded_drawings"
            ),
        )

    @property
    def name(self) -> str:
        if self.options.get("caricature"):
            return self.title or f"{self.style_title} caricature"
        return self.title or ("Photo" if self.style_name == PHOTO_STYLE else f"{self.style_title} cartoon")

    @property
    def style_name(self) -> str:
        return str(self.options["style"])

    @property
    def shows_photograph(self) -> bool:
        return self.style_name == PHOTO_STYLE or self.partly_drawn

    @property
    def engine_options(self) -> Options:
        return Options(**self.options)

    def is_current(self, catalogue: Catalogue) -> bool:
        """Whether its options would still give this picture: its style and artist have not changed since."""
        return self.cache_key == catalogue.cache_key(self.engine_options)

    def keep(self) -> None:
        Drawing.objects.filter(id=self.id).update(kept=True, superseded_at=None)

    def is_quicker_elsewhere(self) -> bool:
        return was_analysed_elsewhere(self.photo_id)

    def perform(self) -> None:
        import_module("toonsite.studio.tasks.drawings").perform(self)  # The engine stays out of the web process.

    def show(self, field: str, pixels: Pixels) -> None:
        """Put the `quick_preview` or the `display` on the owner's screen."""
        content, suffix = encoding.to_display(pixels)
        name = store(f"drawings/{self.id}-{field}{suffix}", content)
        self.record(**{field: name}, byte_count=self.byte_count + len(content))

    def store(self, cartoon: Pixels) -> None:
        """Finish with this picture."""
        png, preview = encoding.to_png(cartoon), encoding.to_preview(cartoon)
        self.finish(
            file=store(f"drawings/{self.id}.png", png),
            preview=store(f"drawings/{self.id}.webp", preview),
            byte_count=self.byte_count + len(png) + len(preview),
        )
