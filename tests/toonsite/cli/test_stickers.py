import numpy as np
import pytest
from PIL import Image, ImageSequence

from synthesis.stickers import STICKERS
from toonsite.photos import sticker_files


def test_the_files_are_as_the_chat_apps_want_them(toonsite, portrait_file, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/sad.webp").write_text("mine")
    result = toonsite("stickers", portrait_file, "--out", "out", "--words", "hello=Ça va, <b>?", "--size", "256")
    assert (result.returncode, result.stderr) == (0, "--size: has no effect, since each sticker has its own\n")
    assert (tmp_path / "out/sad.webp").read_text() == "mine"
    paths = [tmp_path / line for line in result.stdout.splitlines()]
    assert len(paths) == len(list((tmp_path / "out").iterdir())) - 1
    webps = {path: Image.open(path) for path in paths if path.suffix == ".webp"}
    assert sum(not image.is_animated for image in webps.values()) == len(STICKERS) >= 12
    assert sum(image.is_animated for image in webps.values()) >= 3
    for path, image in webps.items():
        assert (image.format, image.mode, image.size) == ("WEBP", "RGBA", (512, 512))
        assert path.stat().st_size <= (500_000 if image.is_animated else 100_000)
        for frame in ImageSequence.Iterator(image):
            left, top, right, bottom = frame.getbbox()
            assert min(left, top, 512 - right, 512 - bottom) >= 16
    sizes = [Image.open(path).size for path in paths if path.suffix == ".png"]
    assert sorted(sizes) == [(96, 96), *[(128, 128)] * len(STICKERS)]


def test_an_illustrators_pack_comes_with_their_credit(toonsite, portrait_file, tmp_path):
    toonsite("stickers", portrait_file, "--out", ".", "--style", "flat", "--no-loops", "--no-words")
    assert "Johan Melin (CC BY 4.0" in (tmp_path / "CREDITS.txt").read_text()
    assert not list(tmp_path.glob("*-loop.webp"))


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ([], 1, "no face found"),
        (["--words", "hello=🐈"], 2, "U+1F408"),
        (["--words", "Salut"], 2, "hello=Salut"),
        (["--style", "photo"], 2, "cannot make faces"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(toonsite, faceless_file, tmp_path, arguments, status, cause):
    result = toonsite("stickers", faceless_file, "--out", "out", *arguments)
    assert (result.returncode, result.stdout) == (status, "")
    assert cause in result.stderr.splitlines()[-1]
    assert not list(tmp_path.glob("out/*"))


def test_even_a_sticker_full_of_grain_fits_the_limit():
    grain = np.random.default_rng(0).integers(0, 256, (512, 512, 4), np.uint8)
    grain[..., 3] = 255
    assert len(sticker_files.still(grain)) <= 100_000
