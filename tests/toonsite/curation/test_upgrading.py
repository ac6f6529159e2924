"""Rows as the first release stored them."""

import pytest
from django.contrib.auth.models import User
from django.core.files.storage import default_storage
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from toonsite.curation import catalogue
from toonsite.curation.models import PROGRAM_DRAWN, Collection, Example, Task
from toonsite.curation.publishing import earlier_version
from toonsite.curation.starters import create_starter_rows
from toonsite.jobs.models import Worker
from toonsite.photos.storing import store

RELEASED = ("curation", "0002_tasks")
LEARNED, DESIGNED = ["comic", "cel", "ink", "paint", "pencil", "watercolour"], ["toon", "anime", "clay"]
ILLUSTRATORS = ["line", "doodle", "flat"]


def upgrade():
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())


@pytest.fixture
def released(stored_files):
    """Makes a style with three versions, in the tables of that release."""

    def make(slug, live, **fields):
        style = apps.get_model("curation", "Collection").objects.create(kind="style", slug=slug, title=slug)
        for number in (1, 2, 3):
            changes = fields if number == live else {}
            row = {"number": number, "origin": "trained", "file": store("curation/a.toonstyle", b"a"), **changes}
            style.versions.create(**row)
        style.live = style.versions.get(number=live)
        style.save()
        return style

    apps = MigrationExecutor(connection).migrate([RELEASED]).apps
    yield make
    upgrade()


def test_an_upgrade_finishes_purges_and_learns_what_was_live_before(released):
    rolled = released("rolled", live=3)
    for what in ("Published version 1, c", "Published version 2, c", "Rolled back to version 1", "Published version 3"):
        rolled.changes.create(what=what)
    purged, by_name = (
        released("purged", 2, is_withdrawn=True),
        released("named", 2, is_withdrawn=True, origin="imported"),
    )
    picture = purged.pictures.create(width=1, height=1, digest="kept")
    kept = purged.examples.create(name="kept", drawing=picture)
    purged.live.ingredients.create(name="kept", drawing_digest="kept")
    for style in (purged, by_name):
        style.tasks.create(action="retrain", version=style.live, status="failed")

    upgrade()
    styles = {style.slug: style for style in Collection.objects.all()}
    assert earlier_version(styles["rolled"]).number == 1
    assert [(styles[slug].live, styles[slug].versions.count()) for slug in ("purged", "named")] == [
        (None, 2),
        (None, 3),
    ]
    assert not default_storage.exists(purged.live.file.name)
    assert Task.objects.get(action="retrain").arguments["examples"] == [kept.id]
    assert Task.objects.get(action="fingerprint").is_pending


def test_released_styles_are_known_to_be_of_the_first_draft(released):
    for method in ("detailed", "classic"):
        released(method, live=1, method=method)
    upgrade()
    assert {style.slug: style.live.trained_against for style in Collection.objects.filter(is_starter=False)} == {
        "detailed": "traced-1",
        "classic": "",
    }


def offered():
    return [entry.slug for entry in catalogue.styles()]


def test_a_site_that_has_never_run_opens_on_toon(released):
    upgrade()
    assert offered() == DESIGNED + ILLUSTRATORS + LEARNED


@pytest.mark.parametrize("use", [lambda: User.objects.create(username="ada"), Worker.check_in])
def test_a_site_that_no_curator_has_opened_keeps_its_order_and_gains_the_new_styles(released, use):
    use()
    upgrade()
    assert offered() == LEARNED + DESIGNED + ILLUSTRATORS
    assert dict(Collection.objects.values_list("slug", "awaited_starter")) == {
        name: name if name in LEARNED else "" for name in LEARNED + DESIGNED + ILLUSTRATORS
    }


def test_a_curators_order_and_names_are_kept(released):
    rows = {slug: released(slug, live=1) for slug in ("anime", *reversed(LEARNED))}
    rows["cel"].live = None
    rows["cel"].save()
    upgrade()
    assert offered()[:-3] == ["anime", "watercolour", "pencil", "paint", "ink", "comic", "toon", "anime-2", "clay"]
    own, starter = catalogue.style("anime"), catalogue.style("anime-2")
    assert (own.is_designed, starter.is_designed, starter.title, starter.engine_name()) == (
        False,
        True,
        "Anime 2",
        "anime",
    )
    Collection.objects.filter(slug="anime").delete()
    create_starter_rows()
    assert offered()[-7:] == ["comic", "toon", "anime-2", "clay", *ILLUSTRATORS]


def test_a_curators_style_keeps_the_name_that_an_illustrators_starter_has_now(released):
    released("line", live=1)
    upgrade()
    assert [catalogue.style(slug).is_cartoonists for slug in ("line", "line-2")] == [False, True]


def test_a_styles_examples_are_looked_at_again_for_cartoons_except_a_starters(released):
    style = released("mine", live=1)
    for name, source in (("own", "Us"), ("starter's", PROGRAM_DRAWN[0])):
        picture = style.pictures.create(width=1, height=1, source=source)
        style.examples.create(name=name, drawing=picture, checked_revision=1)
    upgrade()
    found = [(example.is_checked, example.drawing.notes) for example in Example.objects.all()]
    assert found == [(False, {}), (True, {"is_cartoon": False})]
    assert Task.objects.get(action="check").is_pending
