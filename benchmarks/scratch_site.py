"""A site with its default set-up and an empty data folder, whatever site the environment names."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from django.core.management import call_command

from toonsite.cli.django_setup import set_up_django


class Served(NamedTuple):
    url: str
    pid: int
    data: Path


@contextmanager
def serving() -> Iterator[Served]:
    """`toonsite serve`, once it is ready."""
    with tempfile.TemporaryDirectory() as data:
        command = [str(Path(sys.executable).with_name("toonsite")), "serve", "--port", "0"]
        with subprocess.Popen(command, env=environment_for(data), stdout=subprocess.PIPE, text=True) as server:
            try:
                url = next(found[1] for line in server.stdout or () if (found := re.search(r"ready at (\S+)", line)))
                yield Served(url, server.pid, Path(data))
            finally:
                server.terminate()


@contextmanager
def running_site() -> Iterator[str]:
    """The address of `toonsite serve`."""
    with serving() as site:
        yield site.url


def become_site(data: str) -> None:
    """For Django's test client. It cannot be undone, so give it a process of its own."""
    environment = environment_for(data)
    os.environ.clear()
    os.environ.update(environment)
    set_up_django()
    call_command("migrate", verbosity=0)


def environment_for(data: str) -> dict[str, str]:
    others = {name: value for name, value in os.environ.items() if not name.startswith("TOONSITE_")}
    return others | {"TOONSITE_DATA": data}
