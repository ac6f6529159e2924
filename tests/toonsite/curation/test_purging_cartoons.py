"""A cartoon's parts leave every version, though no human face says which drawing they came from."""

from pathlib import Path

import numpy as np
import pytest

import synthesis
from synthesis.face.detection import find_largest_face
from synthesis.styles.files import load_style, save_style
from tests.synthesis.cartoonist import drawing
from tests.toonsite.curation.sets import halved, saved_again, wide_cartoon
from toonsite.curation import catalogue
from toonsite.curation.models import Example, Version
from toonsite.privacy.retention import named_files, stored_files

pytestmark = pytest.mark.slow

# The first two differ only in their mouths.
DRAWINGS = {"ada": wide_cartoon(0, "laugh"), "bea": wide_cartoon(0, "neutral"), "cy": wide_cartoon(3)}


def files_of(*names):
    return {f"drawings/{name}.png": DRAWINGS[name] for name in names}


def sources_of_parts(slug="sketch"):
    entry = catalogue.style(slug)
    return entry and {part.example for part in load_style(Path(entry.engine_name())).shapes.kit.parts}


def style_file(folder, **drawings):
    examples = [synthesis.Example(name, picture) for name, picture in drawings.items()]
    save_style(synthesis.train_style(examples, "cartoon"), folder / "style")
    return (folder / "style").read_bytes()


def test_a_purge_takes_one_drawings_parts_and_leaves_those_like_it(desk):
    assert find_largest_face(DRAWINGS["ada"]) is None
    collection = desk.filled(files_of(*DRAWINGS))
    desk.publish(desk.train(collection, method="auto").version)
    ada = collection.examples.get(name="ada")
    desk.post("as-cartoon", ada.id)
    desk.post("notes", ada.id, mouth_expression="joke")
    assert sources_of_parts() == {"ada", "bea", "cy"}
    desk.purge(ada)
    desk.work()
    assert sources_of_parts() == {"bea", "cy"}
    assert [version.number for version in collection.versions.all()] == [2]
    assert not collection.changes.filter(what__contains="ada").exists()
    assert set(stored_files()) == set(named_files())


def test_a_file_from_elsewhere_is_purged_by_its_pictures_whatever_their_names(desk, tmp_path):
    holds = desk.add_file(desk.make("Holds"), style_file(tmp_path, x=DRAWINGS["ada"], y=DRAWINGS["cy"]))
    other = desk.add_file(desk.make("Other"), style_file(tmp_path, ada=drawing(1, "ink")))
    desk.publish(holds)
    example = desk.filled(saved_again(files_of("ada"), "z", halved)).examples.get()
    deletion = desk.ask_to_delete(example).context["deletion"]
    assert deletion.certain_versions + [guess.version for guess in deletion.guesses] == [holds]
    assert deletion.unchecked_versions() == [other]
    desk.purge(example)
    assert (sources_of_parts("holds"), list(Version.objects.filter(starter=""))) == (None, [other])


def test_a_file_from_elsewhere_is_certain_to_go_if_it_holds_the_very_drawing(desk, tmp_path):
    version = desk.add_file(desk.make("Holds"), style_file(tmp_path, x=DRAWINGS["ada"]))
    desk.purge(desk.filled(files_of("ada")).examples.get(), also=[])
    assert not Version.objects.filter(id=version.id).exists()


def test_a_file_that_holds_the_drawing_cropped_is_a_guess(desk, tmp_path):
    cropped = np.ascontiguousarray(DRAWINGS["ada"][40:-50, 70:-30])
    version = desk.add_file(desk.make("Holds"), style_file(tmp_path, x=cropped))
    example = desk.filled(files_of("ada")).examples.get()
    assert "“x” looks like “ada”" in desk.ask_to_delete(example).text
    desk.purge(example)
    assert not Version.objects.filter(id=version.id).exists()


def test_a_mirrored_copy_goes_and_a_cropped_one_is_offered(desk):
    changes = {"mirrored": lambda picture: picture[:, ::-1], "cropped": lambda picture: picture[40:-50, 70:-30]}
    copies = [saved_again(files_of("ada"), name, how) for name, how in changes.items()]
    ada = desk.filled(files_of("ada") | copies[0] | copies[1]).examples.get(name="ada")
    [cropped] = desk.ask_to_delete(ada).context["deletion"].doubtful
    desk.purge(ada, also=[cropped.key])
    assert not Example.objects.exists()
