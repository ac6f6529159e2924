import os

import pytest
from django.conf import settings

from toonsite.jobs.queues import Queue, wake_a_worker
from toonsite.jobs.sqlite_transport import hang_bell


@pytest.mark.skipif(bool(settings.REDIS_URL), reason="Redis wakes its readers itself")
def test_a_message_rings_the_bell_of_its_own_queue(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    wake_a_worker(Queue.DRAWINGS)  # Nobody listens yet.
    bell = hang_bell(Queue.DRAWINGS)
    wake_a_worker(Queue.CURATION)
    wake_a_worker(Queue.DRAWINGS)
    assert os.read(bell, 10) == b"."
    os.close(bell)
