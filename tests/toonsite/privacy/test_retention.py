import os
from datetime import timedelta

from django.utils import timezone

from toonsite.photos.models import Photo
from toonsite.privacy.retention import delete_expired
from toonsite.studio.models import Drawing


def test_pictures_are_kept_for_a_day_and_no_longer(done, stored_files):
    Photo.objects.update(uploaded_at=timezone.now() - timedelta(hours=23, minutes=59))
    delete_expired()
    assert len(stored_files()) == 4

    Photo.objects.update(uploaded_at=timezone.now() - timedelta(hours=24))
    delete_expired()
    assert not stored_files()
    assert not Photo.objects.exists()
    assert not Drawing.objects.exists()


def test_a_file_that_lost_its_row_goes_too(done, stored_files):
    kept = stored_files()
    stray = kept[0].with_name("stray.png")
    stray.touch()
    yesterday = (timezone.now() - timedelta(hours=25)).timestamp()
    os.utime(stray, (yesterday, yesterday))
    delete_expired()
    assert stored_files() == kept
