"""A request that is repeated with the same Idempotency-Key makes one thing."""

import hashlib
import json
from datetime import timedelta
from typing import TypeVar, cast

from django.contrib.auth.models import User
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.crypto import salted_hmac

from synthesis import OptionError
from toonsite.accounts.ownership import Owned, OwnedQuerySet
from toonsite.api.errors import ApiError
from toonsite.api.fields import Fields
from toonsite.api.models import Receipt

Thing = TypeVar("Thing", bound=Owned)

HEADER = "Idempotency-Key"
LONGEST_KEY = 255
KEEP_KEYS_FOR = timedelta(hours=24)


class Once:
    """Without a key, each request is new."""

    def __init__(self, request: HttpRequest, fields: Fields) -> None:
        self.request, self.key = request, request.headers.get(HEADER, "")
        if len(self.key) > LONGEST_KEY:
            raise OptionError(f"{HEADER} has {len(self.key)} characters; the most is {LONGEST_KEY}")
        self.key_digest = hashlib.sha256(self.key.encode()).hexdigest()
        self.request_digest = _digest_of(request, fields) if self.key else ""

    def earlier(self, kind: type[Thing]) -> Thing | None:
        """What the same request has made already, as it is now."""
        receipt = self._receipts().filter(expires_at__gt=timezone.now()).first() if self.key else None
        return self._made(receipt, kind) if receipt else None

    def claim(self, thing: Thing) -> Thing | None:
        """Within the transaction that saves the thing. If a twin got there first, this waits and gives the twin's."""
        if not self.key:
            return None
        self._receipts().expired().delete()
        receipt, is_first = Receipt.objects.get_or_create(
            user=cast(User, self.request.user),
            key_digest=self.key_digest,
            defaults={
                "request_digest": self.request_digest,
                "made_id": thing.pk,
                "expires_at": timezone.now() + KEEP_KEYS_FOR,
            },
        )
        return None if is_first else self._made(receipt, type(thing))

    def _receipts(self) -> OwnedQuerySet[Receipt]:
        return Receipt.objects.visible_to(self.request).filter(key_digest=self.key_digest)

    def _made(self, receipt: Receipt, kind: type[Thing]) -> Thing:
        if receipt.request_digest != self.request_digest:
            raise ApiError("key_reused", f"that {HEADER} was used for a different request; make a new key for each")
        return get_object_or_404(OwnedQuerySet(kind).visible_to(self.request), pk=receipt.made_id)


def _digest_of(request: HttpRequest, fields: Fields) -> str:
    """Keyed, since a receipt outlasts a deleted photo and must not confirm a guess at it."""
    given = json.dumps([request.path, fields.model_dump(exclude={"photo"})], sort_keys=True)
    digest = salted_hmac("request", given, algorithm="sha256")
    for file in request.FILES.getlist("photo"):
        for chunk in file.chunks():
            digest.update(chunk)
    return digest.hexdigest()
