import uuid
from typing import Self

from django.db import models
from django.db.models.signals import post_delete
from django.urls import reverse

from synthesis.training import FLAGS, Flag
from toonsite.curation.fingerprints import Fingerprint, StoredFingerprint
from toonsite.curation.models.collection import Collection
from toonsite.curation.verdicts import Verdict
from toonsite.photos.storing import discard_files_of

ROLES = ("photo", "drawing")
# The source and licence of a starter style's examples.
PROGRAM_DRAWN = ("Program-drawn, some from public-domain portraits by NASA and the US Navy", "Public domain")


class PictureQuerySet(models.QuerySet["Picture"]):
    def unpaired(self) -> Self:
        return self.filter(as_photo=None, as_drawing=None).defer("detected", "corrected").order_by("path")


class Picture(models.Model):
    """An imported photo or drawing, rebuilt from its pixels. One that is in no example waits to be paired."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    collection = models.ForeignKey(Collection, on_delete=models.CASCADE, related_name="pictures")
    path = models.TextField()  # as it was imported
    file = models.FileField()
    preview = models.FileField()
    byte_count = models.PositiveIntegerField(default=0)
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    digest = models.CharField(max_length=64, db_index=True)  # of the pixels
    thumbprint = models.CharField(max_length=64)  # nearly the same for a resized or recompressed copy
    fingerprint = models.JSONField(null=True, blank=True)  # null until a worker has taken it
    source = models.CharField(max_length=300, blank=True)
    licence = models.CharField(max_length=300, blank=True)
    faces = models.PositiveSmallIntegerField(default=0)
    # Rows of x, y and depth in the picture's pixels: as detected, and as a curator corrected them.
    detected = models.JSONField(null=True, blank=True)
    corrected = models.JSONField(null=True, blank=True)
    notes = models.JSONField(default=dict, blank=True)  # a curator's, on a drawing: see `stored_notes`

    objects = PictureQuerySet.as_manager()

    def __str__(self) -> str:
        return self.path

    @property
    def known_fingerprint(self) -> StoredFingerprint:
        return self.fingerprint or {"digests": [self.digest], "thumbprints": [self.thumbprint]}

    @property
    def landmarks(self) -> list[list[float]] | None:
        rows: list[list[float]] | None = self.corrected or self.detected
        return rows

    @property
    def preview_url(self) -> str:
        return reverse("curation:picture", kwargs={"picture_id": self.id, "field": "preview"})

    @property
    def url(self) -> str:
        return reverse("curation:picture", kwargs={"picture_id": self.id, "field": "file"})


class ExampleQuerySet(models.QuerySet["Example"]):
    def with_pictures(self) -> Self:
        """But without their landmarks, which are most of a row."""
        meshes = [f"{role}__{mesh}" for role in ROLES for mesh in ("detected", "corrected")]
        return self.select_related(*ROLES).defer(*meshes)


class Example(models.Model):
    """A drawing, with its photo if it has one. Training uses the approved; judging uses those held out."""

    collection = models.ForeignKey(Collection, on_delete=models.CASCADE, related_name="examples")
    name = models.CharField(max_length=120)
    drawing = models.OneToOneField(Picture, on_delete=models.CASCADE, related_name="as_drawing")
    photo = models.OneToOneField(Picture, null=True, blank=True, on_delete=models.CASCADE, related_name="as_photo")
    source = models.CharField(max_length=300, blank=True)
    licence = models.CharField(max_length=300, blank=True)
    verdict = models.CharField(max_length=8, choices=Verdict, default=Verdict.WAITING)
    # For a starter artist's pair, which is coordinates alone: "ARTIST/PAIR". The drawing only illustrates it.
    starter_pair = models.CharField(max_length=200, blank=True)
    duplicate_of = models.ForeignKey("self", null=True, blank=True, on_delete=models.SET_NULL, related_name="+")
    # What the last check found. An edit counts up `revision`, and a check records the revision that it saw.
    flags = models.JSONField(default=list, blank=True)
    fit = models.FloatField(null=True, blank=True)
    aligned = models.FileField(blank=True)  # the drawing, laid on the photo
    is_cartoon = models.BooleanField(default=False)
    cartoon = models.JSONField(null=True, blank=True)  # its key points and parts, as `Findings` has them
    parts = models.FileField(blank=True)  # a strip of their pictures
    revision = models.PositiveIntegerField(default=1)
    checked_revision = models.PositiveIntegerField(default=0)

    objects = ExampleQuerySet.as_manager()

    class Meta:
        ordering = ("name",)
        constraints = (models.UniqueConstraint(fields=("collection", "name"), name="one_example_for_each_name"),)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("curation:example", args=[self.id])

    @property
    def pictures(self) -> dict[str, Picture]:
        return {role: picture for role in ROLES if (picture := getattr(self, role))}

    @property
    def digests(self) -> tuple[str, str]:
        return self.drawing.digest, self.photo.digest if self.photo else ""

    @property
    def fingerprint(self) -> Fingerprint:
        return Fingerprint.of(*(picture.known_fingerprint for picture in self.pictures.values()))

    @property
    def is_from_starter(self) -> bool:
        return bool(self.starter_pair) or self.drawing.source == PROGRAM_DRAWN[0]

    @property
    def is_checked(self) -> bool:
        return self.checked_revision == self.revision

    @property
    def warnings(self) -> dict[str, Flag]:
        return {name: FLAGS[name] for name in [*self.flags, *(["duplicate"] if self.duplicate_of_id else [])]}


post_delete.connect(discard_files_of, sender=Picture)
post_delete.connect(discard_files_of, sender=Example)
