"""Between guests. `tests/toonsite/test_access.py` covers accounts and staff."""

from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from tests.toonsite.drawings import pack_of
from toonsite.photos.models import Photo
from toonsite.studio.models import Drawing, Pack, Rendition, RenditionKind
from toonsite.studio.urls import urlpatterns

# Every address with an id in it, so that a new one is covered without anyone remembering to. Deleting comes last.
PRIVATE = sorted(
    (each for each in urlpatterns if each.pattern.converters),
    key=lambda each: ("delete" in each.name, "pack" not in each.name),
)


@pytest.fixture
def visit(done):
    rendition = Rendition.objects.create(
        photo=done.photo, kind=RenditionKind.BEFORE, options={}, status="done", file=done.photo.preview.name
    )
    ids = {"drawing_id": done.id, "photo_id": done.photo_id, "rendition_id": rendition.id}
    ids |= {"pack_id": pack_of(done).id, "name": "smile.webp"}

    def visit(client, pattern):
        url = reverse(pattern.name, kwargs={name: ids[name] for name in pattern.pattern.converters})
        response = client.get(url)
        response.getvalue()
        return client.post(url) if response.status_code == 405 else response

    return visit


def test_the_owner_is_served_and_nothing_is_cached(owner, visit):
    for pattern in PRIVATE[:-1]:
        response = visit(owner, pattern)
        assert response.status_code in (200, 302), pattern
        assert {"private", "no-store"} <= set(response["Cache-Control"].split(", "))


def test_no_other_guest_is_served(upload, visit):
    newcomer, other_guest = Client(), Client()
    upload(client=other_guest)
    assert {visit(client, pattern).status_code for client in (newcomer, other_guest) for pattern in PRIVATE} == {404}


def test_access_ends_after_a_day_even_before_the_clean_up(owner, visit):
    for model in (Photo, Drawing, Pack):
        assert model.objects.get().expires_at < timezone.now() + timedelta(hours=24)
        model.objects.update(expires_at=timezone.now())
    assert {visit(owner, pattern).status_code for pattern in PRIVATE} == {404}
