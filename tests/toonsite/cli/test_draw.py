import os
import shutil
import signal
import subprocess
import time

import numpy as np
import pytest
from PIL import Image

import synthesis
from synthesis.styles.catalogue import find_style
from tests.running_site import PATIENCE, TOONSITE, descendants_of, running_processes, wait_for
from toonsite.photos.decoding import read_photo

pytestmark = pytest.mark.slow


def test_it_draws_what_python_draws_and_says_only_where(toonsite, tmp_path, portrait_file):
    result = toonsite("draw", portrait_file, "--out", "new/out")
    assert (result.returncode, result.stdout, result.stderr) == (0, "new/out/astronaut.png\n", "")
    assert [path.name for path in tmp_path.rglob("*")] == ["new", "out", "astronaut.png"]
    assert np.array_equal(Image.open(tmp_path / "new/out/astronaut.png"), synthesis.draw(read_photo(portrait_file)))


def test_options_reach_the_engine(toonsite, tmp_path, portrait_file):
    Image.open(portrait_file).crop((0, 0, 512, 256)).save(tmp_path / "wide.jpg")
    options = ["--size", "200", "--frame", "original", "--background", "transparent", "--colours", "own", "--face", "1"]
    assert toonsite("draw", "wide.jpg", "--out", ".", "--style", find_style("ink"), *options).returncode == 0
    with Image.open(tmp_path / "wide.png") as cartoon:
        assert (cartoon.size, cartoon.mode) == ((200, 100), "RGBA")


def test_traits_and_a_body_reach_the_engine(toonsite, tmp_path, portrait_file):
    options = ["--size", "128", "--caricature", "1", "--traits", "tall-hair=2,big-eyes=0", "--body", "waving"]
    assert toonsite("draw", portrait_file, "--out", ".", *options).returncode == 0
    choices = {"caricature": 1, "traits": {"tall-hair": 2, "big-eyes": 0}, "body": "waving"}
    drawn = synthesis.draw(read_photo(portrait_file), size=128, **choices)
    assert np.array_equal(Image.open(tmp_path / "astronaut.png"), drawn)


def test_bad_files_get_a_line_each_and_no_file_is_replaced(toonsite, tmp_path, portrait_file, faceless_file):
    shutil.copy(portrait_file, tmp_path / "me.JPG")
    Image.open(portrait_file).save(tmp_path / "me.png")
    original = (tmp_path / "me.png").read_bytes()
    shutil.copy(faceless_file, tmp_path / "sky.png")
    (tmp_path / "cut.jpg").write_bytes(portrait_file.read_bytes()[:5000])
    (tmp_path / "empty\n\x1b[31m.jpg").touch()
    (tmp_path / ".DS_Store").touch()
    (tmp_path / "album").mkdir()

    result = toonsite("draw", ".", "album", "missing.jpg", "--out", ".", "--style", "draft", "--size", "128")

    assert result.returncode == 1
    assert result.stdout.splitlines() == ["me-2.png", "me-3.png"]
    assert (tmp_path / "me.png").read_bytes() == original
    beginnings = [
        "album: no photos",
        "cut.jpg: the JPEG file is truncated",
        r"empty\n\x1b[31m.jpg: the file is empty",
        "sky.png: no face",
        "missing.jpg: cannot be read",
    ]
    for line, beginning in zip(result.stderr.splitlines(), beginnings, strict=True):
        assert line.startswith(beginning)


@pytest.mark.parametrize(
    ("option", "value"), [("--style", "cubism"), ("--size", "9"), ("--face", "left"), ("--background", "#12")]
)
def test_a_bad_option_fails_once_before_any_work(toonsite, tmp_path, portrait_file, faceless_file, option, value):
    result = toonsite("draw", portrait_file, faceless_file, "--out", "out", option, value)
    [line] = result.stderr.splitlines()
    assert value in line
    assert result.returncode == 2
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("options", [("--shapes", "cubism"), ("--style", "toon", "--backdrop", "moon")])
def test_shapes_or_a_backdrop_that_cannot_be_had_are_reported_once(toonsite, portrait_file, faceless_file, options):
    result = toonsite("draw", portrait_file, faceless_file, "--out", "out", "--jobs", "1", *options)
    [line] = result.stderr.splitlines()
    assert options[-1] in line
    assert result.returncode == 2


def test_a_damaged_style_file_is_reported_once(toonsite, tmp_path, portrait_file, faceless_file):
    (tmp_path / "mine.toonstyle").write_text("not a style")
    result = toonsite("draw", portrait_file, faceless_file, "--out", "out", "--style", "mine.toonstyle")
    [line] = result.stderr.splitlines()
    assert "mine.toonstyle" in line
    assert result.returncode == 2


def test_a_file_in_the_way_of_the_folder_is_reported(toonsite, portrait_file):
    result = toonsite("draw", portrait_file, "--out", portrait_file)
    assert result.returncode == 2
    assert "choose another with --out" in result.stderr


def test_photos_are_drawn_side_by_side_until_interrupted(tmp_path, portrait_file):
    for number in range(40):
        shutil.copy(portrait_file, tmp_path / f"{number}.jpg")
    command = [TOONSITE, "draw", tmp_path, "--out", tmp_path / "out", "--jobs", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        process.stdout.readline()
        children = descendants_of(process.pid)
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=PATIENCE)
    assert len(children) >= 2
    assert (process.returncode, errors) == (130, "")
    wait_for(lambda: not children & running_processes().keys())


def test_a_child_that_dies_while_handing_over_its_drawing_hangs_nothing(tmp_path, portrait_file):
    for number in range(8):
        shutil.copy(portrait_file, tmp_path / f"{number}.jpg")
    (scratch := tmp_path / "scratch").mkdir()
    command = [TOONSITE, "draw", tmp_path, "--out", tmp_path / "out", "--jobs", "1"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, text=True, env=os.environ | {"TMPDIR": str(scratch)}) as process:
        try:
            process.stdout.readline()
            process.send_signal(signal.SIGSTOP)
            time.sleep(3)  # for the child to finish a drawing that nobody reads
            for child in descendants_of(process.pid):
                os.kill(child, signal.SIGKILL)
            process.send_signal(signal.SIGCONT)
            _, errors = process.communicate(timeout=PATIENCE)
        finally:
            process.kill()
    assert process.returncode == 1 and "a drawing process died" in errors
    assert not list(scratch.iterdir())
