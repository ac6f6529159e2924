from dataclasses import replace
from urllib.parse import unquote

import numpy as np
import pytest

import synthesis
from synthesis import Options
from tests.toonsite.pictures import UPRIGHT, encoded
from tests.toonsite.studio.sitters import two_people
from tests.toonsite.studio.steps import ask, picture_in, work
from toonsite.curation import starters
from toonsite.studio.models import Drawing, Rendition

pytestmark = pytest.mark.slow


def get(client, drawing, **choices):
    return client.get(f"/drawings/{drawing.id}/download", choices)


def get_when_drawn(client, drawing, **choices):
    assert "queue" in get(client, drawing, **choices).text
    work()
    assert "It is ready" in get(client, drawing, waiting=1, **choices).text
    return picture_in(get(client, drawing, **choices))


def test_the_plain_download_is_the_cartoon_exactly(owner, done):
    response = get(owner, done)
    assert response["Content-Type"] == "image/png"
    assert response["Content-Disposition"] == 'attachment; filename="Toon cartoon.png"'
    assert np.array_equal(picture_in(response), UPRIGHT)


def test_every_format_and_size_can_be_had_without_the_photo(owner, drawn):
    owner.post(f"/photos/{drawn.photo_id}/delete")
    for suffix, file_format in {"png": "PNG", "jpg": "JPEG", "webp": "WEBP"}.items():
        for size in (512, 1024, 2048):
            picture = picture_in(get(owner, drawn, format=suffix, size=size))
            assert (picture.format, picture.size) == (file_format, (size, size))
    avatar = picture_in(get(owner, drawn, shape="avatar", size=512))
    assert (avatar.getpixel((60, 60))[3], avatar.getpixel((256, 2))[3]) == (0, 255)
    assert get(owner, drawn, shape="sticker").status_code == get(owner, drawn, shape="animation").status_code == 400


def test_the_large_size_is_the_same_picture_drawn_larger_once(owner, drawn):
    large = get_when_drawn(owner, drawn, size=2048)
    assert large.size == (2048, 2048)
    assert np.abs(np.asarray(large.reduce(8), float) - np.asarray(picture_in(get(owner, drawn)).reduce(4))).mean() < 4
    assert picture_in(get(owner, drawn, size=2048, format="jpg")).size == (2048, 2048)
    assert Rendition.objects.count() == 1


def test_a_sticker_is_transparent_even_if_jpeg_is_asked_for(owner, drawn):
    sticker = get_when_drawn(owner, drawn, shape="sticker", format="jpg", size=512)
    assert (sticker.format, sticker.size) == ("PNG", (512, 512))
    assert (sticker.getpixel((30, 30))[3], sticker.getpixel((256, 256))[3]) == (0, 255)


def test_the_animation_ends_on_the_drawing_itself(owner, drawn):
    animation = get_when_drawn(owner, drawn, shape="animation")
    assert (animation.format, animation.size) == ("GIF", (512, 512))
    assert animation.n_frames > 10
    assert Options(**Rendition.objects.get().options) == replace(drawn.engine_options, size=512)
    animation.seek(animation.n_frames - 1)
    on_screen = np.asarray(picture_in(get(owner, drawn, size=512)), float)
    assert np.abs(np.asarray(animation.convert("RGB")) - on_screen).mean() < 6


def test_the_avatar_and_sticker_of_a_whole_photo_hold_everyone_on_screen(owner, upload):
    drawing = upload(encoded(two_people()), frame="original", face=1)
    work()
    assert owner.get(f"/drawings/{drawing.id}/").context["state"].face == "all"
    Rendition.objects.all().delete()
    sticker = np.asarray(get_when_drawn(owner, drawing, shape="sticker", size=512))
    assert sticker.shape == (512, 512, 4)
    assert (sticker[220, 120, 3], sticker[260, 380, 3]) == (255, 255)
    avatar = picture_in(get(owner, drawing, shape="avatar"))
    assert synthesis.people(np.asarray(avatar)).count == 2


def test_a_groups_avatar_holds_everyone_after_the_photo_has_gone(owner, upload):
    drawing = upload(encoded(two_people()), frame="original")
    work()
    owner.post(f"/photos/{drawing.photo_id}/delete")
    assert synthesis.people(np.asarray(picture_in(get(owner, drawing, shape="avatar")))).count == 2
    Drawing.objects.update(heads=None)
    assert synthesis.people(np.asarray(picture_in(get(owner, drawing, shape="avatar")))).count == 2


def test_the_page_offers_no_shape_that_a_newer_version_would_draw_differently(owner, done, monkeypatch):
    assert 'value="sticker"' in owner.get(f"/drawings/{done.id}/").text
    monkeypatch.setattr(starters, "starter_key", lambda kind, name: "another version")
    page = owner.get(f"/drawings/{done.id}/").text
    assert 'value="sticker"' not in page
    assert "has a new version" in page


def test_a_download_that_fails_says_why_and_can_be_tried_again(owner, done):
    get(owner, done, shape="sticker")
    work()
    assert "No face" in get(owner, done, shape="sticker", waiting=1).text
    assert "queue" in get(owner, done, shape="sticker").text


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ('a"; filename="b.exe', "a ; filename= b.exe.png"),
        ("one\r\nSet-Cookie: a=b", "one Set-Cookie a=b.png"),
        ("../../<b>up</b>", "b up b.png"),
        ("Zoë \u202egnp.exe", "Zoë gnp.exe.png"),
        ("...", "Cartoon.png"),
    ],
)
def test_a_title_stays_a_plain_file_name(owner, done, title, name):
    Drawing.objects.update(title=title)
    header = unquote(get(owner, done)["Content-Disposition"])
    assert header in (f'attachment; filename="{name}"', f"attachment; filename*=utf-8''{name}")


@pytest.mark.parametrize("choices", [{"size": 8192}, {"format": "tiff"}, {"shape": "<b>"}])
def test_what_is_not_offered_is_refused(owner, done, choices):
    assert get(owner, done, **choices).status_code == 400


def test_there_is_nothing_to_download_before_it_is_drawn(owner, queued):
    assert get(owner, queued).status_code == 404


def test_a_missing_file_is_not_a_server_error(owner, done):
    done.file.storage.delete(done.file.name)
    assert get(owner, done).status_code == 404


@pytest.mark.parametrize("zoom", [1, 1.5])
def test_a_lone_sitters_avatar_keeps_the_background_and_any_framing_by_hand(owner, drawn, zoom):
    whole = ask(owner, drawn, frame="original", zoom=zoom)
    work()
    get(owner, whole, shape="avatar")
    redrawn = [each.options for each in Rendition.objects.all()]
    assert redrawn == ([{"style": "toon", "background": "photo"}] if zoom == 1 else [])
