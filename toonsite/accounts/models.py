import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone


class Role(models.Model):
    """No table. Django wants a model to hang permissions on."""

    class Meta:
        managed = False
        default_permissions = ()
        permissions = (
            ("curate", "Can train and publish styles and artists"),
            ("moderate", "Can approve and hide shared pictures, and bar their authors"),
        )


class AdminInvitation(models.Model):
    """See `toonsite.accounts.first_admin`. Only the token's hash is kept."""

    digest = models.CharField(primary_key=True, max_length=64)


class Spelling(models.Model):
    """A username in the forms by which it is compared. See `toonsite.accounts.spelling`."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="spelling")
    folded = models.TextField(db_index=True)
    skeleton = models.TextField(db_index=True)


class Token(models.Model):
    """A key to the API. See `toonsite.accounts.tokens`. Only its hash is kept."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    made_at = models.DateTimeField(default=timezone.now)
    last_used_on = models.DateField(null=True)

    class Meta:
        ordering = ("made_at",)
