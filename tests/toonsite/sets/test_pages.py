"""Adding, naming and restyling."""

import pytest

from tests.toonsite.sets.steps import claim, names_in, numbered, photo, send, set_of, start_set
from toonsite.core.refusals import LimitError
from toonsite.jobs.models import Status
from toonsite.photos.models import Photo
from toonsite.sets import uploading
from toonsite.sets.changing import FULL
from toonsite.sets.models import Bust, MatchingSet
from toonsite.sets.overview import people_of


def test_a_file_sent_again_adds_nobody_but_another_name_or_photo_does(ada):
    matching_set = start_set(ada)
    files = [photo("Ada.png"), photo("Ada.png"), photo("Twin.png"), photo("Ada.png", b"other bytes")]
    assert [send(ada, matching_set, each, chosen=4).status_code for each in files] == [201, 204, 201, 201]
    assert names_in(matching_set) == ["Ada", "Twin", "Ada"]
    assert Photo.objects.count() == Bust.objects.count() == 2


def test_a_twin_request_that_arrives_during_decoding_doubles_nobody(ada, monkeypatch, stored_files):
    matching_set, decode = start_set(ada), uploading._photo_in

    def decode_while_the_twin_arrives(file):
        monkeypatch.undo()
        send(ada, matching_set, photo("Ada.png"))
        return decode(file)

    monkeypatch.setattr(uploading, "_photo_in", decode_while_the_twin_arrives)
    send(ada, matching_set, photo("Ada.png"))
    assert names_in(matching_set) == ["Ada"]
    assert len(stored_files()) == 2  # the photo and its preview


def test_the_51st_is_refused_before_anything_is_decoded(ada, monkeypatch, stored_files):
    full, empty = set_of(ada, *numbered(50)), start_set(ada)
    before = stored_files()
    monkeypatch.setattr(Photo, "from_upload", lambda file: pytest.fail("it was decoded"))
    for matching_set, names in ((full, ["Late"]), (empty, numbered(51))):
        response = send(ada, matching_set, *(photo(f"{name}.png") for name in names))
        assert (response.status_code, response.context["problem"].args) == (429, LimitError(FULL).args)
    assert (full.people.count(), empty.people.count(), stored_files()) == (50, 0, before)
    assert send(ada, full, photo("Pupil 49.png"), chosen=50).status_code == 204


@pytest.mark.parametrize("name, shown", [("Dr. Who.tiff", "Dr. Who"), ("..", "Person"), ("a\0/.", "a")])
def test_a_file_too_large_to_send_is_listed_with_its_reason(ada, name, shown):
    matching_set = start_set(ada)
    assert send(ada, matching_set, too_large=name, chosen=2).status_code == 201
    [card] = people_of(matching_set)
    assert (card.name, card.failure) == (shown, uploading.TOO_LARGE)


def test_names_stay_text_on_every_page(ada, team):
    person, hostile = team.people.first(), '"><script>x</script> Zoë'
    ada.post(f"/sets/people/{person.id}/name", {"name": f" {hostile}\n"})
    ada.post(f"/sets/{team.id}/look", {"style": "toon", "title": hostile})
    assert names_in(team)[0] == hostile
    for path in ("", f"{team.id}/", f"{team.id}/progress", f"{team.id}/delete/", f"people/{person.id}/"):
        page = ada.get(f"/sets/{path}").text
        assert "&lt;script&gt;x" in page
        assert "<script>x" not in page


@pytest.mark.parametrize("name", ["", " \u202e ", "x" * 101])
def test_a_bad_name_is_refused_and_the_old_one_stays(ada, team, name):
    assert ada.post(f"/sets/people/{team.people.first().id}/name", {"name": name}).status_code == 400
    assert names_in(team) == ["Grace", "Alan"]


def test_a_new_look_redraws_everyone_once_and_a_new_title_nobody(ada, team):
    ada.post(f"/sets/{team.id}/look", {"style": "toon", "title": "Crew", "backdrop": "lagoon"})
    assert claim() is None
    for _ in range(2):
        ada.post(f"/sets/{team.id}/look", {"style": "anime", "backdrop": "night", "frame": "original", "face": "all"})
    wanted = {"style": "anime", "frame": "bust", "backdrop": "night"}
    assert list(Bust.objects.values_list("status", "options")) == [(Status.QUEUED, wanted)] * 2


@pytest.mark.parametrize(
    "look", [{"style": "photo"}, {"style": "/a/file"}, {"background": "plain", "plain_colour": "x"}]
)
def test_a_look_that_is_not_offered_makes_no_set(ada, look):
    assert ada.post("/sets/new/", {"style": "toon", **look}).status_code == 400
    assert not MatchingSet.objects.exists()


def test_a_mishap_can_be_tried_again(ada):
    matching_set = set_of(ada, "Grace", "Alan")
    claim().fail("something went wrong")
    claim().fail("no face found", refused=True)
    assert ada.get(f"/sets/{matching_set.id}/").text.count("Try again") == 1
    for person in matching_set.people.all():
        ada.post(f"/sets/people/{person.id}/draw", {"again": 1})
    assert [card.bust.status for card in people_of(matching_set)] == [Status.QUEUED, Status.FAILED]


def test_progress_sends_only_the_cards_that_have_changed(ada, team):
    grace, _ = people_of(team)
    news = ada.get(f"/sets/{team.id}/progress", {"seen": grace.mark}).text
    assert ("Grace" in news, "Alan" in news, f"person-{grace.person.id}" in news) == (False, True, True)
