import pytest

from tests.people import logged_in
from tests.toonsite.sets.steps import ask_for_zip, set_of, work_without_drawing


@pytest.fixture
def ada(stored_files):
    return logged_in("ada")


@pytest.fixture
def team(ada):
    """A finished set of two, with its ZIP."""
    matching_set = set_of(ada, "Grace", "Alan", title="Team")
    ask_for_zip(ada, matching_set)
    work_without_drawing()
    return matching_set
