import uuid
from collections.abc import Container
from typing import Any, Self

from django.conf import settings as site
from django.db import models
from django.db.models.signals import post_delete
from django.urls import reverse
from django.utils import timezone

from synthesis import is_current
from toonsite.curation.fingerprints import Fingerprint
from toonsite.curation.models.collection import Collection
from toonsite.curation.models.example import Example
from toonsite.curation.verdicts import Verdict
from toonsite.photos.storing import discard_files_of


class Origin(models.TextChoices):
    TRAINED = "trained"
    IMPORTED = "imported"
    STARTER = "starter"


class VersionQuerySet(models.QuerySet["Version"]):
    def without_fingerprints(self) -> Self:
        """A starter needs none, since a purge cannot reach it."""
        return self.filter(starter="", id__in=UsedExample.objects.filter(fingerprint__isnull=True).values("version"))


class Version(models.Model):
    """One style or artist file, which never changes. Only what concerns its publication does."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    collection = models.ForeignKey(Collection, on_delete=models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    origin = models.CharField(max_length=8, choices=Origin)
    starter = models.CharField(max_length=60, blank=True)  # its file is in the package, not in storage
    file = models.FileField(blank=True)
    digest = models.CharField(max_length=64, blank=True)  # of the file
    preview = models.FileField(blank=True)
    method = models.CharField(max_length=20, blank=True)
    chose_its_method = models.BooleanField(default=False)  # rather than being told it by a curator
    settings = models.JSONField(default=dict, blank=True)
    trained_against = models.CharField(max_length=40, blank=True)  # the draft, for a method that has one
    is_flat = models.BooleanField(default=False)  # so that it can be drawn as a vector
    skipped = models.JSONField(default=dict, blank=True)  # why, by the example's name
    doubts = models.JSONField(default=list, blank=True)  # why it may not have been learned well
    scores = models.JSONField(default=dict, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    # When a curator last confirmed rights and consent, which publishing needs.
    confirmed_at = models.DateTimeField(null=True, blank=True)
    confirmed_by = models.ForeignKey(site.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.SET_NULL)
    shows_examples = models.BooleanField(default=False)

    objects = VersionQuerySet.as_manager()

    class Meta:
        ordering = ("-number",)
        constraints = (models.UniqueConstraint(fields=("collection", "number"), name="one_version_for_each_number"),)

    def __str__(self) -> str:
        return f"{self.collection} version {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("curation:version", args=[self.id])

    @property
    def is_live(self) -> bool:
        return self.collection.live_id == self.id

    @property
    def is_outdated(self) -> bool:
        """Whether the engine's draft has changed since it was trained. A starter is rebuilt with the engine."""
        return bool(self.trained_against) and not self.starter and not is_current(self.trained_against)

    @property
    def previous(self) -> "Version | None":
        """What to judge it against: the live version, or else the one before."""
        if self.collection.live and not self.is_live:
            return self.collection.live
        return self.collection.versions.filter(number__lt=self.number).first()

    @property
    def preview_url(self) -> str:
        return reverse("curation:sample", args=[self.id]) if self.preview else ""

    def used_and_current_examples(self) -> list[tuple["UsedExample", Example | None]]:
        """Each with the example that it was, if the collection still has that."""
        examples = list(self.collection.examples.with_pictures())
        if self.starter:  # whose examples were made here, under the names that its file has
            by_name = {example.name: example for example in examples if example.is_from_starter}
            return [(each, by_name.get(each.name)) for each in self.used_examples.all()]
        by_digests = {example.digests: example for example in examples}
        fingerprints = {example: example.fingerprint for example in examples}
        return [
            (each, by_digests.get(each.digests) if each.drawing_digest else each.nearest(fingerprints))
            for each in self.used_examples.all()
        ]

    @property
    def examples_are_guessed(self) -> bool:
        """A file that was trained elsewhere has no record of its examples, so they are known only by likeness."""
        return not self.starter and self.used_examples.filter(drawing_digest="").exists()

    def training_arguments(self, without: Container["UsedExample"] = ()) -> dict[str, Any]:
        """What trains it again alike, from those of its examples that are still here and approved."""
        used = {example for each, example in self.used_and_current_examples() if example and each not in without}
        approved = sorted(example.id for example in used if example.verdict == Verdict.APPROVED)
        return {"examples": approved, "method": self.method, "settings": self.settings}

    def set_used_examples(self, used_examples: list["UsedExample"]) -> None:
        """Saves copies of them, so they may be another version's."""
        self.used_examples.all().delete()
        for used in used_examples:
            used.pk, used.version = None, self
        UsedExample.objects.bulk_create(used_examples)


class UsedExample(models.Model):
    """An example as a version used it. The record outlives the example, since the version still holds its pixels."""

    version = models.ForeignKey(Version, on_delete=models.CASCADE, related_name="used_examples")
    name = models.TextField()
    source = models.CharField(max_length=300, blank=True)
    licence = models.CharField(max_length=300, blank=True)
    # Empty for a version that was not trained here.
    drawing_digest = models.CharField(max_length=64, blank=True, db_index=True)
    photo_digest = models.CharField(max_length=64, blank=True, db_index=True)
    # Null until a worker has taken it, and empty if nothing is left by which to recognise the example.
    fingerprint = models.JSONField(null=True, blank=True)

    class Meta:
        ordering = ("name",)

    @property
    def digests(self) -> tuple[str, str]:
        return self.drawing_digest, self.photo_digest

    @property
    def full_fingerprint(self) -> Fingerprint:
        return Fingerprint.of(self.fingerprint, {"digests": list(filter(None, self.digests))})

    def nearest(self, examples: dict[Example, Fingerprint]) -> Example | None:
        """The one that it resembles most, if it resembles any."""
        own = self.full_fingerprint
        alike = [example for example, fingerprint in examples.items() if own.resembles(fingerprint)]
        return min(alike, key=lambda example: own.distance_to(examples[example]), default=None)


class Trial(models.Model):
    """Pictures by which to judge a version: of a held-out example, a curator's own photo, or an artist's prototype."""

    class Of(models.TextChoices):
        HELD_OUT = "held_out"
        OWN_PHOTO = "own_photo"
        PROTOTYPE = "prototype"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    version = models.ForeignKey(Version, on_delete=models.CASCADE, related_name="trials")
    of = models.CharField(max_length=10, choices=Of)
    example = models.ForeignKey(Example, null=True, blank=True, on_delete=models.CASCADE, related_name="trials")
    curator = models.ForeignKey(site.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.CASCADE)
    against = models.ForeignKey(Version, null=True, blank=True, on_delete=models.SET_NULL, related_name="+")
    photo = models.FileField(blank=True)
    ours = models.FileField(blank=True)
    previous = models.FileField(blank=True)
    findings = models.JSONField(default=dict, blank=True)
    fingerprint = models.JSONField(null=True, blank=True)  # of a curator's own photo, once a worker has taken it
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("created_at",)

    @classmethod
    def of_own_photos(cls) -> models.QuerySet["Trial"]:
        return cls.objects.filter(of=cls.Of.OWN_PHOTO)


post_delete.connect(discard_files_of, sender=Version)
post_delete.connect(discard_files_of, sender=Trial)
