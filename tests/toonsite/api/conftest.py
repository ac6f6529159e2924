import pytest

from tests.toonsite.api.steps import Program, caller


@pytest.fixture
def api(stored_files):
    return caller("ada")


@pytest.fixture(scope="module")
def program(site):
    with Program(site) as program:
        yield program
