import pytest

from tests.people import logged_in
from tests.toonsite.booth.steps import Station, make_event
from toonsite.privacy.retention import named_files


@pytest.fixture
def host(stored_files):
    return logged_in("ada")


@pytest.fixture
def event(host):
    return make_event(host)


@pytest.fixture
def booth(event):
    return Station.booth(event)


@pytest.fixture
def no_strays(stored_files, settings):
    return lambda: {str(path.relative_to(settings.MEDIA_ROOT)) for path in stored_files()} == set(named_files())
