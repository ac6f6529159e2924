import numpy as np
import pytest
from PIL import Image

from synthesis.styles.files import load_style
from synthesis.training import mean_face_in
from tests.synthesis import cartoonist
from tests.synthesis.sitters import astronaut, hopper
from tests.synthesis.training.style.drawings import freehand, traced
from toonsite.curation.importing.manifest import ExampleEntry, PictureEntry, write_manifest

pytestmark = pytest.mark.slow


def save(path, picture):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(picture).save(path)


def test_it_learns_from_what_it_can_and_says_why_not_from_the_rest(toonsite, tmp_path):
    folder = tmp_path / "set"
    save(folder / "photos/Her.JPG", astronaut())
    save(folder / "drawings/her.webp", freehand(traced("pencil"))[:700:2, 40::2])
    save(folder / "photos/undrawn.png", hopper())
    save(folder / "drawings/blank.png", np.zeros((300, 300, 3), np.uint8))
    (folder / "drawings/cut.png").write_bytes((folder / "drawings/blank.png").read_bytes()[:60])
    (folder / "drawings/.DS_Store").write_bytes(b"litter")

    trained = toonsite("train", "style", "set", "--out", "new/mine.toonstyle", "--set", "sigma_edges=inf")
    assert trained.returncode == 0
    assert "a realistic style, by the detailed method, from 1 example. It holds their pixels" in trained.stdout
    for line in (
        "undrawn.png: not used: it has no drawing",
        "blank: not used: no face",
        "cut: not used: its drawing",
        "3/3",
    ):
        assert line in trained.stderr
    assert "DS_Store" not in trained.stderr
    assert load_style(tmp_path / "new/mine.toonstyle").settings.sigma_edges == np.inf
    assert toonsite("draw", "set/photos/undrawn.png", "--style", "new/mine.toonstyle", "--out", "out").returncode == 0


@pytest.mark.parametrize("source, method", [("set", "detailed"), ("set/one.png", "classic")])
def test_a_drawing_needs_neither_a_photo_nor_a_folder(toonsite, tmp_path, source, method):
    save(tmp_path / "set/one.png", traced("paint"))
    assert toonsite("train", "style", source, "--out", "mine", "--method", method).returncode == 0
    assert load_style(tmp_path / "mine").names == ["one"]


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["nowhere"], "there is no folder nowhere"),
        (["set"], "has no drawings"),
        (["set", "--set", "sigma=1"], "no setting 'sigma'"),
        (["set", "--set", "mirror=perhaps"], "true or false"),
    ],
)
def test_a_mistake_is_named_and_an_older_file_is_kept(toonsite, tmp_path, arguments, message):
    (tmp_path / "set").mkdir()
    (tmp_path / "mine").write_text("older")
    trained = toonsite("train", "style", *arguments, "--out", "mine")
    assert (trained.returncode, (tmp_path / "mine").read_text()) == (1, "older")
    assert message in trained.stderr


def test_a_plain_folder_of_cartoons_gives_a_cartoon_style_and_its_doubts(toonsite, tmp_path):
    for seed in range(2):
        save(tmp_path / f"set/IMG_{seed}.png", cartoonist.drawing(seed, ground=None))
    trained = toonsite("train", "style", "set", "--out", "mine", "--set", "reuse=3")
    assert "a cartoon style from 2 examples" in trained.stdout
    assert "warning: With fewer than 4 drawings" in trained.stderr
    assert "reuse had no effect" in trained.stderr


def test_a_cartoon_styles_setting_needs_no_method(toonsite, tmp_path):
    save(tmp_path / "only.png", cartoonist.drawing(0))
    toonsite("train", "style", "only.png", "--out", "mine", "--set", "character=2")
    assert load_style(tmp_path / "mine").settings.character == 2


def test_cartoons_are_used_whatever_a_camera_called_them_but_a_photo_among_them_is_not(toonsite, tmp_path):
    for seed in range(4):
        save(tmp_path / f"set/photo_{seed}.jpg", cartoonist.photographed(cartoonist.drawing(seed, "ink"), seed))
    save(tmp_path / "set/photo_9.jpg", astronaut())
    trained = toonsite("train", "style", "set", "--out", "mine")
    assert load_style(tmp_path / "mine").names == ["0", "1", "2", "3"]
    assert "photo_9.jpg: not used" in trained.stderr


def test_a_curators_notes_in_an_exported_set_are_followed(toonsite, tmp_path):
    notes = {"ada": {"dropped": ["mouth"]}, "bea": {"expressions": {"mouth": "kiss"}}}
    for seed, name in enumerate(notes):
        save(tmp_path / f"set/drawings/{name}.png", cartoonist.drawing(seed))
    drawings = {name: PictureEntry(f"drawings/{name}.png", name, "", "", notes=notes[name]) for name in notes}
    examples = [ExampleEntry(name, drawing, None, "approved") for name, drawing in drawings.items()]
    (tmp_path / "set/examples.json").write_text(write_manifest(examples, []))
    toonsite("train", "style", "set", "--out", "mine")
    mouths = [part for part in load_style(tmp_path / "mine").shapes.kit.parts if part.kind == "mouth"]
    assert [(part.example, part.expression) for part in mouths] == [("bea", "kiss")]


def export(folder, verdicts):
    """As the site's export unpacks. Each drawing is blank, so only its corrected landmarks make it usable."""
    examples = []
    for name, verdict in verdicts.items():
        save(folder / f"drawings/001-{name}.png", np.full((300, 300, 3), 200, np.uint8))
        drawing = PictureEntry(f"drawings/001-{name}.png", name, "", "", mean_face_in(300, 300).tolist())
        examples.append(ExampleEntry(name, drawing, None, verdict))
    (folder / "examples.json").write_text(write_manifest(examples, []))


def test_an_exported_set_is_trained_as_its_manifest_says(toonsite, tmp_path):
    export(tmp_path / "set/part 1", {"ada": "approved", "bea": "rejected", "cy": "held_out", "di": "waiting"})
    export(tmp_path / "set/part 2", {"eve": "approved"})
    save(tmp_path / "set/part 2/drawings/unlisted.png", astronaut())
    trained = toonsite("train", "style", "set", "--out", "mine", "--method", "classic")
    assert load_style(tmp_path / "mine").names == ["ada", "eve"]
    for line in ("bea: not used: it is rejected", "cy: not used: it is held out", "unlisted.png: not used"):
        assert line in trained.stderr


@pytest.mark.parametrize(
    "source, old, new, message",
    [
        ("set", "", "", "approves no example"),
        ("set/drawings", "", "", "train on the folder that holds it"),
        ("set", '"format"', '"Format"', "examples.json is damaged"),
        ("set", '"rejected"', '"no"', "in entry 1 of examples"),
    ],
)
def test_a_rejected_sitter_is_never_trained_in_for_want_of_a_manifest(toonsite, tmp_path, source, old, new, message):
    export(tmp_path / "set", {"ada": "rejected"})
    save(tmp_path / "set/drawings/001-ada.png", astronaut())
    (tmp_path / "set/examples.json").write_text((tmp_path / "set/examples.json").read_text().replace(old, new))
    trained = toonsite("train", "style", source, "--out", "mine", "--method", "classic")
    assert (trained.returncode, message in trained.stderr) == (1, True)
