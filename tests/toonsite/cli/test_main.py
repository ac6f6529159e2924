import subprocess
import sys

import pytest

from synthesis import style_names
from toonsite.cli import styles


def test_styles_lists_the_default_first_and_writes_nothing(toonsite, tmp_path):
    names = toonsite("styles").stdout.splitlines()
    assert names == style_names()
    assert names[0] == "comic"
    assert {"toon", "anime", "clay"} < set(names)
    assert not list(tmp_path.iterdir())


def test_styles_credits_the_illustrators_in_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    styles.run(None)
    assert "flat        adapted from ToonHead by Johan Melin (CC BY 4.0)" in capsys.readouterr().out.splitlines()


def test_with_no_arguments_it_names_its_commands(toonsite):
    assert "{draw,stickers,set,styles,train,serve,token,backup,restore,doctor}" in toonsite().stdout


def test_drawing_imports_neither_the_site_nor_the_writers_of_other_files():
    program = "import sys, synthesis, toonsite.cli.main, toonsite.cli.batch; synthesis.draw; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"django", "reportlab", "scipy.interpolate", "scipy.optimize", "sklearn"} & set(imported)


def test_djangos_commands_work_too(toonsite):
    assert "no issues" in toonsite("check").stdout


@pytest.mark.parametrize("arguments", [("--port", "70000"), ("--workers", "0")])
def test_serve_refuses_impossible_numbers(toonsite, arguments):
    result = toonsite("serve", *arguments)
    assert result.returncode == 2
    assert "must be a" in result.stderr


def test_an_unusable_data_folder_gets_one_clear_line(toonsite, tmp_path):
    (tmp_path / "data").write_text("a file in the way")
    [line] = toonsite("serve", "--port", "0").stderr.splitlines()
    assert "set TOONSITE_DATA" in line
