from django.utils import timezone

from synthesis import Stage
from tests.toonsite.pictures import UPRIGHT
from toonsite.celery import app
from toonsite.photos.decoding import read_photo
from toonsite.studio import jobs
from toonsite.studio.models import DEAD_AFTER, Drawing, Status, Worker
from toonsite.studio.tasks import draw_next, wake_idle_workers


def lose_the_worker():
    Worker.objects.update(seen_at=timezone.now() - DEAD_AFTER)
    jobs.recover_abandoned()


def take_messages():
    with app.connection_for_write() as connection:
        return connection.default_channel.queue_purge(app.conf.task_default_queue)


def test_a_portrait_is_drawn_once_however_many_messages_come(upload, portrait_file):
    with portrait_file.open("rb") as file:
        drawing = upload(file)
    draw_next()
    draw_next()
    drawing.refresh_from_db()
    assert (drawing.status, drawing.stage, drawing.attempts) == (Status.DONE, Stage.DRAWING, 1)
    assert read_photo(drawing.file.path).shape == (1024, 1024, 3)


def test_a_photo_without_a_face_fails_with_the_engines_words(upload, faceless_file):
    with faceless_file.open("rb") as file:
        drawing = upload(file)
    draw_next()
    drawing.refresh_from_db()
    assert (drawing.status, drawing.refused) == (Status.FAILED, True)
    assert "no face" in drawing.failure


def test_a_fault_is_logged_and_the_visitor_sees_no_details(queued, caplog):
    queued.photo.file.storage.delete(queued.photo.file.name)
    draw_next()
    queued.refresh_from_db()
    assert (queued.status, queued.failure) == (Status.FAILED, jobs.UNEXPECTED)
    assert "FileNotFoundError" in caplog.text


def test_drawings_are_claimed_in_order_and_only_once(upload):
    first, second = upload(), upload()
    assert [jobs.claim_next(Worker.check_in()) for _ in range(3)] == [first, second, None]


def test_a_living_worker_keeps_its_drawing(running):
    jobs.recover_abandoned()
    assert Drawing.objects.get().status == Status.RUNNING


def test_a_drawing_that_kills_its_worker_is_tried_twice_and_then_fails(running):
    lose_the_worker()
    assert jobs.claim_next(Worker.check_in()) == running
    lose_the_worker()
    running.refresh_from_db()
    assert (running.status, running.failure) == (Status.FAILED, jobs.INTERRUPTED)


def test_a_worker_given_up_for_dead_cannot_overwrite_its_successor(running, stored_files):
    lose_the_worker()
    jobs.finish(jobs.claim_next(Worker.check_in()), UPRIGHT)
    files = stored_files()
    jobs.finish(running, UPRIGHT[:8])
    assert stored_files() == files
    assert read_photo(Drawing.objects.get().file.path).shape == UPRIGHT.shape


def test_deleting_a_photo_while_it_is_drawn_leaves_no_file(running, stored_files):
    running.photo.delete()
    jobs.finish(running, UPRIGHT)
    assert not stored_files()


def test_a_lost_message_is_sent_again_when_a_worker_is_free(upload):
    take_messages()
    upload()
    assert take_messages() == 1
    wake_idle_workers()
    assert take_messages() == 0
    Worker.check_in()
    wake_idle_workers()
    assert take_messages() == 1


def test_busy_workers_are_not_sent_more_messages(running, upload):
    upload()
    take_messages()
    wake_idle_workers()
    assert take_messages() == 0
