import os
import subprocess

import pytest

from tests.running_site import PATIENCE, TOONSITE


@pytest.fixture
def toonsite(tmp_path):
    """Runs the installed command in an empty folder, which is also where its data would go."""

    def run(*arguments):
        environment = {**os.environ, "TOONSITE_DATA": str(tmp_path / "data")}
        return subprocess.run(
            [TOONSITE, *arguments], cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=PATIENCE
        )

    return run
