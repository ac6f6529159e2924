from toonsite.photos.models import Photo
from toonsite.studio.models import Drawing, Status


def draw_again(client, drawing, **options):
    return client.post(f"/photos/{drawing.photo_id}/draw", options)


def test_another_style_needs_no_second_upload(owner, done):
    response = draw_again(owner, done, style="ink")
    again = done.photo.drawings.get(status=Status.QUEUED)
    assert response.url == f"/drawings/{again.id}/"
    assert again.engine_options.style == "ink"


def test_the_same_request_is_drawn_once(owner, done):
    assert draw_again(owner, done).url == f"/drawings/{done.id}/"
    assert Drawing.objects.count() == 1


def test_a_failed_request_can_be_repeated(owner, running):
    Drawing.objects.update(status=Status.FAILED)
    draw_again(owner, running)
    assert Drawing.objects.filter(status=Status.QUEUED).count() == 1


def test_an_unlisted_style_is_refused(owner, done):
    assert draw_again(owner, done, style="photo").status_code == 400
    assert Drawing.objects.count() == 1


def test_deleting_removes_every_row_and_file(owner, done, stored_files):
    assert len(stored_files()) == 4
    assert "have been deleted" in owner.post(f"/photos/{done.photo_id}/delete", follow=True).text
    assert not stored_files()
    assert not Photo.objects.exists()
    assert not Drawing.objects.exists()


def test_following_a_link_deletes_nothing(owner, done):
    assert owner.get(f"/photos/{done.photo_id}/delete").status_code == 405
    assert Photo.objects.exists()
