"""Artists, with the real engine."""

import pytest

from synthesis.caricature.files import open_artist
from tests.toonsite.curation.sets import caricature, pairs, zip_of
from toonsite.curation import catalogue
from toonsite.curation.models import Collection

pytestmark = pytest.mark.slow


def test_a_copy_of_the_starter_is_changed_judged_and_published(desk):
    desk.get("home")
    starter = Collection.objects.get(kind="artist")
    collection = desk.post("copy", starter.id, title="Mine").context["collection"]
    desk.work()
    names = open_artist(starter.slug).names
    assert [example.name for example in collection.examples.all()] == sorted(names)

    desk.post("review", collection.id, verdict="rejected", examples=[one.id for one in collection.examples.all()[11:]])
    desk.upload(collection, mixed=zip_of(pairs(2, caricature)))
    for name, verdict in (("00", "approved"), ("01", "held_out")):
        desk.post("verdict", collection.examples.get(name=name).id, verdict=verdict)
    version = desk.train(collection, **{"prototypes-support": "3"}).version

    evaluation = desk.get("version", version.id).context["evaluation"]
    assert [row["name"] for row in evaluation.averages()] == ["direction", "size"]
    assert len(evaluation.left_out_scores()) == 5
    assert evaluation.prototypes()
    assert {"tall hair", "strong chin"} < {row["trait"] for row in evaluation.traits()}
    assert all(
        len(row["first"]) == 3 and all(example for _, example in row["first"]) for row in evaluation.prototypes()
    )

    desk.publish(version)
    assert sorted(open_artist(catalogue.artist("mine").engine_name()).names) == sorted([*sorted(names)[:11], "00"])
