import pypdf
import pytest
from PIL import Image

pytestmark = pytest.mark.slow


def test_a_page_and_an_avatar_are_written_under_their_own_suffixes(toonsite, tmp_path, portrait_file):
    draw = ["draw", portrait_file, "--out", ".", "--style", "toon"]
    assert toonsite(*draw, "--format", "pdf", "--paper", "letter", "--caption", "Γειά <i>").stdout == "astronaut.pdf\n"
    [page] = pypdf.PdfReader(tmp_path / "astronaut.pdf").pages
    assert (page.mediabox.width, page.extract_text().strip()) == (612, "Γειά <i>")
    assert toonsite(*draw, "--format", "webp", "--as", "avatar", "--size", "128").stdout == "astronaut.webp\n"
    avatar = Image.open(tmp_path / "astronaut.webp")
    assert (avatar.format, avatar.getpixel((2, 2))[3], avatar.getpixel((64, 64))[3]) == ("WEBP", 0, 255)


@pytest.mark.parametrize(
    ("options", "problem"),
    [(["--format", "svg", "--style", "ink"], "cannot be a vector"), (["--format", "pdf", "--caption", "猫"], "U+732B")],
)
def test_what_no_photo_could_give_is_said_once(toonsite, tmp_path, portrait_file, faceless_file, options, problem):
    result = toonsite("draw", portrait_file, faceless_file, "--out", "out", "--jobs", "1", *options)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert problem in result.stderr
    assert not list(tmp_path.glob("out/*"))
