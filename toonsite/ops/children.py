"""Starting and stopping the site's processes."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress

from celery.platforms import set_pdeathsig  # type: ignore[attr-defined]


@contextmanager
def child_process(
    arguments: Sequence[str], environment: Mapping[str, str], pass_fds: Sequence[int] = ()
) -> Iterator["subprocess.Popen[bytes]"]:
    """Run `python -m ARGUMENTS` until the block ends; then end it and all that it started."""
    process = subprocess.Popen(
        # -P: a `toonsite` or `celery.py` in the current folder must not stand in for the installed one.
        [sys.executable, "-P", "-m", *arguments],
        env=environment,
        stdin=subprocess.DEVNULL,
        pass_fds=pass_fds,
        # Ctrl-C then reaches only the parent, which can end the child's own children with it.
        start_new_session=True,
        # On Linux, even a parent that is killed outright takes the child along.
        preexec_fn=lambda: set_pdeathsig("SIGKILL"),
    )
    try:
        yield process
    finally:
        # Nothing is lost by not waiting: an interrupted drawing is still a row, and is drawn at the next start.
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
