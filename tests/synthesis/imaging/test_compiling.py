import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from synthesis.imaging import compiling

pytestmark = pytest.mark.slow

LOOPS = """
from engine.imaging.compiling import compiled
from engine.constants import FACTOR

@compiled
def scaled(number):
    return FACTOR * number
"""
PROGRAM = "from engine.loops import scaled; print(scaled(10), bool(scaled.stats.cache_hits))"


@pytest.fixture
def engine(tmp_path):
    """A small package that compiles as the engine does, and has been run once."""
    folder = tmp_path / "engine"
    (folder / "imaging").mkdir(parents=True)
    shutil.copy(compiling.__file__, folder / "imaging")
    (folder / "constants.py").write_text("FACTOR = 2")
    (folder / "loops.py").write_text(LOOPS)
    assert run(folder) == "20 False"
    return folder


def run(engine, program=PROGRAM):
    """The result, and whether its code came from the cache."""
    command = [sys.executable, "-B", "-c", program]
    return subprocess.check_output(command, cwd=engine.parent, env={}, text=True).strip()


def test_a_change_to_another_file_reaches_the_compiled_code(engine):
    [code] = engine.rglob("*.nbc")
    old_code = code.read_bytes()
    (engine / "constants.py").write_text("FACTOR = 3")
    assert [run(engine), run(engine)] == ["30 False", "30 True"]
    code.write_bytes(old_code)  # as after a crash between writing the index and the code
    assert run(engine) == "30 False"


@pytest.mark.parametrize("files", ["*.nbi", "*.nbc"])
def test_an_emptied_or_cut_off_cache_file_is_made_again(engine, files):
    [file] = engine.rglob(files)
    for share in (0, 0.5):
        file.write_bytes(file.read_bytes()[: int(share * file.stat().st_size)])
        assert run(engine) == "20 False"
    assert run(engine) == "20 True"


def test_kept_code_runs_without_what_only_compiling_needs(engine):
    program = f"{PROGRAM}; import sys; assert 'numba.np.linalg' not in sys.modules; print(scaled(0.5))"
    assert run(engine, program).split() == ["20", "True", "1.0"]


def test_nothing_else_in_the_engine_calls_numba():
    callers = [path for path in compiling.ENGINE.rglob("*.py") if "import numba" in path.read_text()]
    assert callers == [Path(compiling.__file__)]
