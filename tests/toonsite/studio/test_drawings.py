from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from synthesis import Stage
from tests.toonsite.pictures import UPRIGHT
from toonsite.studio.models import Drawing, Status, Worker


def current_step(client, drawing):
    return client.get(f"/drawings/{drawing.id}/").context["progress"].label


def test_a_queued_drawing_says_why_it_waits(owner, upload):
    first, second = upload(), upload()
    assert current_step(owner, first) == "Waiting for the server to warm up"
    Worker.check_in()
    assert current_step(owner, first) == "Next in the queue"
    assert current_step(owner, second) == "In the queue, 1 ahead of you"


def test_each_stage_of_the_engine_is_a_step(owner, running):
    steps = []
    for stage in Stage:
        Drawing.objects.update(stage=stage)
        steps.append(current_step(owner, running))
    assert steps == ["Finding the face", "Sketching the draft", "Drawing in the style"]


def test_polling_changes_the_page_only_when_there_is_news(owner, running):
    url = f"/drawings/{running.id}/progress?showing=Finding+the+face"
    assert owner.get(url).status_code == 204
    Drawing.objects.update(stage=Stage.DRAWING)
    assert 'aria-current="step">Drawing in the style' in owner.get(url).text
    Drawing.objects.update(status=Status.DONE)
    assert owner.get(url)["HX-Refresh"] == "true"


@pytest.mark.parametrize("refused", [True, False])
def test_a_failure_offers_another_go_only_if_one_could_help(owner, running, refused):
    Drawing.objects.update(status=Status.FAILED, failure="the reason", refused=refused)
    page = owner.get(f"/drawings/{running.id}/").text
    assert "The reason." in page
    assert ("Draw it again" in page) is not refused


def test_the_download_is_the_cartoon_exactly(owner, done):
    response = owner.get(f"/drawings/{done.id}/download")
    assert response["Content-Type"] == "image/png"
    assert response["Content-Disposition"] == 'attachment; filename="toonsite-comic.png"'
    assert np.array_equal(Image.open(BytesIO(response.getvalue())), UPRIGHT)


def test_there_is_nothing_to_download_before_it_is_drawn(owner, queued):
    assert owner.get(f"/drawings/{queued.id}/download").status_code == 404


def test_a_missing_file_is_not_a_server_error(owner, done):
    done.file.storage.delete(done.file.name)
    assert owner.get(f"/drawings/{done.id}/download").status_code == 404
