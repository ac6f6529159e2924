from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from toonsite.photos.models import Photo
from toonsite.studio.urls import urlpatterns

# Every address with an id in it, so that a new one is covered without anyone remembering to.
PRIVATE = [pattern for pattern in urlpatterns if pattern.pattern.converters]
every_private_address = pytest.mark.parametrize("pattern", PRIVATE, ids=lambda pattern: pattern.name)


def visit(client, pattern, drawing):
    ids = {"drawing_id": drawing.id, "photo_id": drawing.photo_id}
    url = reverse(pattern.name, kwargs={name: ids[name] for name in pattern.pattern.converters})
    response = client.get(url)
    return client.post(url) if response.status_code == 405 else response


def assert_shows_nothing(response):
    only_reloads_the_page = "HX-Refresh" in response and not response.content
    assert response.status_code == 404 or only_reloads_the_page


@every_private_address
def test_the_owner_is_served_and_nothing_is_cached(owner, done, pattern):
    response = visit(owner, pattern, done)
    assert response.status_code in (200, 302)
    assert {"private", "no-store"} <= set(response["Cache-Control"].split(", "))
    assert "default-src 'none'" in response["Content-Security-Policy"]
    response.close()


@every_private_address
@pytest.mark.parametrize("state", ["queued", "done"])
def test_nobody_else_is_served(request, upload, pattern, state):
    drawing = request.getfixturevalue(state)
    newcomer, other_visitor = Client(), Client()
    upload(client=other_visitor)
    assert_shows_nothing(visit(newcomer, pattern, drawing))
    assert_shows_nothing(visit(other_visitor, pattern, drawing))
    assert drawing.photo.drawings.count() == 1


@every_private_address
def test_access_ends_after_a_day_even_before_the_clean_up(owner, done, pattern):
    Photo.objects.update(uploaded_at=timezone.now() - timedelta(hours=24, seconds=1))
    assert_shows_nothing(visit(owner, pattern, done))
